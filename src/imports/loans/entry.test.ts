import { expect, test } from 'vitest';
import { loanReader } from './entry.ts';

const rowOf = (cells) => ({ number: 2, get: (field) => cells[field] ?? '' });
const read = (cells) =>
  loanReader('ymd', 'Asia/Seoul', new Date('2027-03-10T00:00Z'))(rowOf(cells));

test("a day begins in the library's time zone, and an instant is kept", () => {
  expect(
    read({ loanedOn: '2027-03-02', returnedOn: '2027-03-03T10:00:00Z', dueOn: '0000-00-00' }),
  ).toMatchObject({
    loanedAt: new Date('2027-03-01T15:00Z'),
    returnedAt: new Date('2027-03-03T10:00Z'),
    dueOn: undefined,
    fault: undefined,
  });
});

test.each([
  [{ dueOn: 'soon' }, 'DATE_INVALID'],
  [{ loanedOn: '2027-04-01' }, 'DATES_OUT_OF_ORDER'],
  [{ loanedOn: '2027-03-02', dueOn: '2027-03-01' }, 'DATES_OUT_OF_ORDER'],
  [{ loanedOn: '2027-03-02', returnedOn: '2027-03-01' }, 'DATES_OUT_OF_ORDER'],
  [{ loanedOn: '2027-03-02', dueOn: '2027-03-02' }, undefined],
])('a loan with %j has the fault %s', (cells, code) => {
  expect(read(cells).fault?.code).toBe(code);
});
