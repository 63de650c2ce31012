import { expect, test } from 'vitest';
import { personFromRow, plainLabel } from './person.ts';

const rowOf = (cells) => ({ number: 2, get: (field) => cells[field] ?? '' });
const read = (cells) => personFromRow(rowOf(cells), 'ymd');

test.each([
  [{ firstName: 'Ada', lastName: 'Byron' }, 'Ada Byron'],
  [{ name: 'Ada', lastName: 'Byron' }, 'Ada Byron'],
  [{ name: 'Byron, Ada', lastName: 'Byron' }, 'Byron, Ada'],
  [{ firstName: '민준', lastName: '김' }, '김민준'],
])('%j is called %s', (cells, name) => {
  expect(read(cells).details.name).toBe(name);
});

test.each([
  ['active', false, undefined],
  ['Graduated 2026', true, undefined],
  ['졸업생', true, undefined],
  ['retired and blocked', true, true],
  ['unblocked', false, undefined],
  ['대출정지', false, true],
  ['연락 불가', false, undefined],
])('the state "%s" is retired: %s, blocked: %s', (state, isRetired, blocked) => {
  expect(read({ name: 'Ada', state })).toMatchObject({ isRetired, details: { blocked } });
});

test('a value that cannot be read is left out and reported', () => {
  const { details, problems } = read({
    name: 'Ada',
    email: 'none',
    number: 'x',
    expiresOn: 'soon',
  });
  expect(details).toEqual({ name: 'Ada' });
  expect(problems.map(({ code }) => code)).toEqual([
    'EMAIL_INVALID',
    'NUMBER_INVALID',
    'DATE_INVALID',
  ]);
});

test('a grade is the same however it is written', () => {
  expect(['3', '03', '3학년', 'Grade 3', '3 반'].map(plainLabel)).toEqual(Array(5).fill('3'));
});
