import { expect, test } from 'vitest';
import { fromOverridesColumn, judge, overridesOf, toOverridesColumn } from './overrides.ts';

const refusalOf = (role, asked, ...obstacles) =>
  judge(obstacles, overridesOf({ role }, asked))?.refusal;

test('staff pass only what they have asked to set aside', () => {
  const reasons = ['REFERENCE_ONLY', 'MEMBER_BLOCKED'];
  expect(refusalOf('librarian', ['REFERENCE_ONLY'], ...reasons)).toEqual({
    code: 'MEMBER_BLOCKED',
    reasons,
    overridable: true,
  });
  expect(refusalOf('librarian', true, ...reasons)).toBeUndefined();
});

test('nobody overrides that a member has left', () => {
  expect(refusalOf('admin', true, 'MEMBER_RETIRED')).toMatchObject({
    code: 'MEMBER_RETIRED',
    overridable: false,
  });
});

test('a helper may only take a copy over, and a member nothing', () => {
  expect(refusalOf('helper', true, 'LOAN_CONFLICT')).toBeUndefined();
  expect(refusalOf('helper', true, 'MEMBER_BLOCKED')).toMatchObject({
    code: 'FORBIDDEN',
    reason: 'override',
  });
  expect(refusalOf('member', true, 'LOAN_CONFLICT').code).toBe('FORBIDDEN');
  expect(refusalOf('member', true)).toBeUndefined();
});

test('a loan keeps each overridden code once', () => {
  expect(fromOverridesColumn(toOverridesColumn(['A', 'B', 'A']))).toEqual(['A', 'B']);
  expect([toOverridesColumn([]), fromOverridesColumn(null)]).toEqual([null, []]);
});
