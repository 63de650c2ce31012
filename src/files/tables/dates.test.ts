import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DateOrderEvidence, readDate, serialDate } from './dates.ts';

function verdictOn(...cells) {
  const evidence = new DateOrderEvidence();
  for (const [index, cell] of cells.entries()) evidence.add(index + 2, cell);
  return evidence.verdict();
}

test.each([
  '2040-03-25',
  '2040/3/25',
  '20400325',
  '25.03.2040',
  '3/25/2040',
  '25 Mar 2040',
  'March 25th, 2040',
  'Sunday, 25 March 2040',
  '25-Mar-40',
  '2040년 3월 25일 (일)',
  '40년 3월 25일',
  '20400325 일요일 오후 3:00',
  '2040-03-25 23:59:00',
  '3/25/2040 11:59 PM',
  '51220',
])('%s is 25 March 2040, with no question', (cell) => {
  const { order, doubt } = verdictOn(cell);
  expect([readDate(cell, order), doubt]).toEqual(['2040-03-25', undefined]);
});

test.each(['', 'soon', '2040-02-30', '25 Foo 2040', '1/2', '1899-12-31'])(
  '"%s" is not a date',
  (cell) => {
    expect(readDate(cell, 'ymd')).toBeUndefined();
  },
);

test('one date that fits a single order settles the others', () => {
  expect(verdictOn('01/02/2040', '31/01/2040')).toEqual({ order: 'dmy' });
  expect(verdictOn('02/02/2040').doubt).toBeUndefined();
  expect(verdictOn('02/02/2040', '01/02/2040').doubt).toMatchObject({
    row: 3,
    value: '01/02/2040',
  });
});

test("a serial number counts from its workbook's epoch, and keeps a time", () => {
  expect([serialDate(51_220), serialDate(49_758, true), serialDate(51_220.5)]).toEqual([
    '2040-03-25',
    '2040-03-25',
    '2040-03-25T12:00:00',
  ]);
});

test('any text is a real day or no date', () => {
  const field = fc.constantFrom('0', '1', '02', '13', '29', '31', '2027', '2028', 'feb');
  const gap = fc.constantFrom('/', '.', '-', ' ', '년', ':', 'T', '');
  const shaped = fc.tuple(field, gap, field, gap, field);
  const text = fc.oneof(shaped, fc.array(fc.oneof(field, gap))).map((parts) => parts.join(''));
  const days = new Set();
  fc.assert(
    fc.property(text, fc.constantFrom('dmy', 'mdy', 'ymd'), (given, order) => {
      const day = readDate(given, order);
      days.add(day);
      expect(day && new Date(day).toISOString().slice(0, 10)).toBe(day);
    }),
    { seed: 5, numRuns: 2000 },
  );
  // Texts that are never dates would show nothing.
  expect(days.size).toBeGreaterThan(20);
});
