import { expect, test } from 'vitest';
import { aPolicy } from '../../../test/support/lending-facts.ts';
import { dueDay, limitsTypes, termsFor } from './policy.ts';

const policy = aPolicy({
  rules: [
    { category: 'Teacher', loanDays: 28, maxLoans: 80, maxRenewals: 5 },
    { type: 'DVD', loanDays: 3, maxLoans: 2, holdDays: 1 },
    { category: 'Teacher', type: 'DVD', loanDays: 7 },
  ],
});

test('each field comes from the narrowest rule that sets it, in any case of letters', () => {
  expect(termsFor(policy, 'teacher', 'dvd')).toMatchObject({
    loanDays: 7,
    holdDays: 1,
    maxRenewals: 5,
    maxHolds: 10,
  });
  expect(termsFor(policy, 'Child', 'Novel')).toEqual({ ...policy.defaultRule, maxOfType: null });
});

test("a type's limit counts that type alone, beside the member's own", () => {
  expect(termsFor(policy, 'Teacher', 'DVD')).toMatchObject({ maxLoans: 80, maxOfType: 2 });
  expect(termsFor(policy, 'Teacher', null)).toMatchObject({ maxLoans: 80, maxOfType: null });
  expect([limitsTypes(policy), limitsTypes(aPolicy())]).toEqual([true, false]);
});

test.for([
  [{}, '2027-03-15'],
  [{ termEndsOn: '2027-03-10' }, '2027-03-10'],
  [{ termEndsOn: '2027-06-30' }, '2027-03-15'],
  [{ termEndsOn: '2027-06-30', dueAtTermEnd: true }, '2027-06-30'],
  [{ termEndsOn: '2027-02-28', dueAtTermEnd: true }, '2027-03-15'],
])('under %o, a loan of 1 March is due on %s', ([rule, dueOn]) => {
  const own = aPolicy({ rule });
  expect(dueDay(own, termsFor(own, null, null), '2027-03-01')).toBe(dueOn);
});
