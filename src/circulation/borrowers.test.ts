import { expect, test } from 'vitest';
import { aMember, aPolicy, frozen, NOW } from '../../test/support/lending-facts.ts';
import { standingObstacles } from './borrowers.ts';

const LATE = { firstDueOn: '2027-02-28', suspendedUntil: '2027-03-01' };

test.for([
  ['none', LATE, []],
  ['block', LATE, ['MEMBER_HAS_OVERDUE']],
  ['suspend', LATE, ['MEMBER_SUSPENDED', 'MEMBER_HAS_OVERDUE']],
  [
    'suspend',
    { firstDueOn: '2027-03-01', suspendedUntil: '2027-02-28', expiresOn: '2027-03-01' },
    [],
  ],
  [
    'none',
    { retiredAt: '2027', blockedAt: '2027', expiresOn: '2027-02-28' },
    ['MEMBER_RETIRED', 'MEMBER_BLOCKED', 'MEMBER_EXPIRED'],
  ],
])('on 1 March, with lateness %s, a member with %o meets %o', ([lateness, member, obstacles]) => {
  const { settings } = aPolicy({ settings: { lateness } });
  expect(standingObstacles(settings, frozen(aMember(1, member)), NOW)).toEqual(obstacles);
});
