import { expect, test } from 'vitest';
import {
  aCopy,
  aLoan,
  aMember,
  aPolicy,
  aWaiter,
  frozen,
  NOW,
  verdict,
} from '../../../test/support/lending-facts.ts';
import { NO_OVERRIDES, overridesOf } from '../overrides.ts';
import { decideRenewal } from './renew-rules.ts';

const EVERYTHING = overridesOf({ role: 'librarian' }, true);

function decide({ rule, loan, member, waiters = [], overrides = NO_OVERRIDES } = {}) {
  const facts = {
    policy: aPolicy({ rule }),
    member: aMember(1, member),
    copy: aCopy(1, { loanId: 1000 }),
    loan: aLoan(1000, loan),
    queues: new Map([[1, waiters]]),
  };
  return decideRenewal(
    frozen(facts),
    frozen({ channel: 'desk', actorId: 9, now: NOW, loanId: 1000, overrides }),
  );
}

test('a renewal runs on from the due date, or from today when late', () => {
  expect(decide().dueOn).toBe('2027-03-17');
  expect(decide({ loan: { dueOn: '2027-02-20', daysOverdue: 9 } }).dueOn).toBe('2027-03-15');
});

test('only another member who may borrow the copy stands in the way', () => {
  const waiters = [aWaiter(5, { memberId: 1 }), aWaiter(6, { expiresOn: '2027-01-01' })];
  expect(verdict(decide({ waiters }))).toBe('renewed');
  expect(verdict(decide({ waiters: [...waiters, aWaiter(7)] }))).toBe('WANTED_BY_ANOTHER');
});

test('a refusal names every obstacle', () => {
  const { refusal } = decide({
    rule: { referenceOnly: true },
    loan: { renewals: 2 },
    member: { expiresOn: '2027-01-01' },
  });
  expect(refusal.reasons).toEqual(['RENEWAL_LIMIT_REACHED', 'REFERENCE_ONLY', 'MEMBER_EXPIRED']);
});

test('a renewal stops at the end of term, and goes past it only by an override', () => {
  expect(decide({ rule: { termEndsOn: '2027-03-10' } }).dueOn).toBe('2027-03-10');
  const rule = { termEndsOn: '2027-03-03' };
  expect(verdict(decide({ rule }))).toBe('TERM_ENDS');
  expect(decide({ rule, overrides: EVERYTHING })).toMatchObject({
    dueOn: '2027-03-17',
    overridden: ['TERM_ENDS'],
  });
});

test('no override gives a year a fifth digit', () => {
  expect(verdict(decide({ loan: { dueOn: '9999-12-31' }, overrides: EVERYTHING }))).toBe(
    'RENEWAL_LIMIT_REACHED',
  );
});
