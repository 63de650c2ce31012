import { expect, test } from 'vitest';
import { spans } from './loans-over-time.ts';
import { periodOf } from './period.ts';

test.for([
  [{}, '2027-02-28', '2026-03-01', '2027-02-28'],
  [{}, '2027-03-01', '2027-03-01', '2028-02-29'],
  [{ year: 2020 }, '2027-03-01', '2020-03-01', '2021-02-28'],
  [{ to: '2025-01-10' }, '2027-03-01', '2024-03-01', '2025-01-10'],
  [{ from: '2025-01-10' }, '2027-03-01', '2025-01-10', '2028-02-29'],
])('where the year starts in March, %j on %s is from %s to %s', ([query, today, from, to]) => {
  expect(periodOf(query, '03-01', today)).toEqual({ from, to });
});

test('a year with dates, or a start after the end, is refused', () => {
  expect(() => periodOf({ year: 2026, to: '2027-01-01' }, '03-01', '2027-03-01')).toThrow(/^year:/);
  expect(() => periodOf({ from: '2027-01-02', to: '2027-01-01' }, '03-01', '2027-03-01')).toThrow(
    /^from:/,
  );
});

test.for([
  ['day', '2028-02-28', '2028-02-29', ['2028-02-28/2028-02-29', '2028-02-29/2028-03-01']],
  ['week', '2027-03-07', '2027-03-09', ['2027-03-07/2027-03-08', '2027-03-08/2027-03-10']],
  ['month', '2027-01-31', '2027-02-28', ['2027-01-31/2027-02-01', '2027-02-01/2027-03-01']],
])('spans of a %s are cut to the period', ([by, from, to, expected]) => {
  expect(Array.from(spans(by, from, to), ({ start, end }) => `${start}/${end}`)).toEqual(expected);
});
