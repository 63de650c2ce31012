import { expect, test } from 'vitest';
import { daysIfMostOfYear, isReversed } from './closure-span.ts';

test.each([
  ['2027-08-20', '2027-07-20', 336],
  ['2028-01-02', '2027-12-24', 358],
  ['2027-07-20', '2027-08-20', undefined],
  ['2027-12-24', '2028-01-02', undefined],
  ['2027-12-24', '2027-01-02', undefined],
  ['2027-12-25', '', undefined],
])('every year from %s to %s warns of %s days', (first, last, days) => {
  const span = { first, last, isYearly: true };
  expect([daysIfMostOfYear(span), isReversed(span)]).toEqual([days, false]);
});
