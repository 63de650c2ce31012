import { expect, test } from 'vitest';
import {
  aCopy,
  aMember,
  aPolicy,
  frozen,
  NOW,
  verdict,
} from '../../../test/support/lending-facts.ts';
import { byId } from '../../db/by-id.ts';
import { NO_OVERRIDES, overridesOf, TAKE_OVER } from '../overrides.ts';
import { decideLends } from './lend-rules.ts';

const EVERYTHING = overridesOf({ role: 'librarian' }, true);

const lend = (memberId, bookId, more = {}) => ({
  channel: 'desk',
  actorId: 9,
  now: NOW,
  memberId,
  item: { kind: 'copy', bookId },
  overrides: NO_OVERRIDES,
  ...more,
});

function decide(
  commands,
  { members = [aMember(1), aMember(2)], copies = [aCopy(1), aCopy(2), aCopy(3)], ...more } = {},
) {
  const facts = {
    policy: aPolicy(),
    members: byId(members),
    copies: byId(copies),
    holds: [],
    typesOut: [],
    latestScans: new Map(),
    loanIds: [1000, 1001, 1002],
    ...more,
  };
  return decideLends(frozen(facts), frozen(commands)).decisions;
}

test('a loan gets the next id and the due date of the rules', () => {
  expect(decide([lend(1, 1), lend(2, 2, { dueOn: '2027-06-01' })])).toMatchObject([
    {
      kind: 'lent',
      loanId: 1000,
      member: { id: 1 },
      copy: { id: 1 },
      at: NOW,
      dueOn: '2027-03-15',
    },
    { kind: 'lent', loanId: 1001, dueOn: '2027-06-01' },
  ]);
});

test('self-service being off comes before an unknown member, and that before an unknown copy', () => {
  const policy = aPolicy({ settings: { selfService: false } });
  const commands = [
    lend(7, 7, { channel: 'self-service' }),
    lend(7, 7),
    lend(1, 7),
    lend(1, 1, { channel: 'kiosk' }),
  ];
  expect(decide(commands, { policy }).map(verdict)).toEqual([
    'SELF_SERVICE_OFF',
    'MEMBER_NOT_FOUND',
    'BOOK_NOT_FOUND',
    'lent',
  ]);
});

test('a copy that was lent earlier in the batch is out, whatever is overridden', () => {
  const [, second] = decide([lend(1, 1), lend(2, 1, { overrides: EVERYTHING })]);
  expect(second).toMatchObject({ refusal: { code: 'LOAN_CONFLICT' }, openLoanId: 1000 });
});

test('earlier loans of the batch count towards both limits', () => {
  const policy = aPolicy({ rule: { maxLoans: 3 }, rules: [{ type: 'DVD', maxLoans: 2 }] });
  const copies = [aCopy(1, { type: 'DVD' }), aCopy(2, { type: 'dvd' }), aCopy(3), aCopy(4)];
  const facts = {
    policy,
    copies,
    members: [aMember(1, { loans: 1 })],
    typesOut: [{ memberId: 1, type: 'DVD' }],
  };
  const decisions = decide(
    copies.map(({ id }) => lend(1, id)),
    facts,
  );
  expect(decisions.map(verdict)).toEqual([
    'lent',
    'LOAN_LIMIT_REACHED',
    'lent',
    'LOAN_LIMIT_REACHED',
  ]);
});

test('a backdated loan that is already late blocks the next in the batch', () => {
  const scanned = { at: new Date('2027-01-04T12:00Z'), uncertaintyMs: 0 };
  const policy = aPolicy({ settings: { lateness: 'block' } });
  expect(decide([lend(1, 1, { scanned }), lend(1, 2)], { policy }).map(verdict)).toEqual([
    'lent',
    'MEMBER_HAS_OVERDUE',
  ]);
});

test('a refusal names every obstacle, and an override records them', () => {
  const facts = {
    members: [aMember(1, { expiresOn: '2027-02-28' })],
    copies: [aCopy(1, { state: 'lost', holdId: 5 })],
  };
  const reasons = ['HELD_FOR_ANOTHER', 'BOOK_NOT_CIRCULATING', 'MEMBER_EXPIRED'];
  expect(decide([lend(1, 1), lend(1, 1, { overrides: EVERYTHING })], facts)).toMatchObject([
    { refusal: { code: 'HELD_FOR_ANOTHER', reasons } },
    { kind: 'lent', overridden: reasons },
  ]);
});

test('a member may take a copy over only on unstaffed shelves', () => {
  const command = lend(1, 1, {
    channel: 'self-service',
    overrides: { asked: TAKE_OVER, allowed: TAKE_OVER },
  });
  const under = (unstaffed) =>
    decide([command], { policy: aPolicy({ settings: { unstaffed } }), takenOverId: 1 });
  expect(under(true)).toMatchObject([{ kind: 'lent', overridden: ['LOAN_CONFLICT'] }]);
  expect(under(false).map(verdict)).toEqual(['LOAN_CONFLICT']);
});

test('a scan from before the latest waits for staff, but an imported loan does not', () => {
  const at = new Date('2027-02-01T12:00Z');
  const commands = [
    lend(1, 1, { scanned: { at, uncertaintyMs: 0 } }),
    lend(1, 1, { imported: { loanedAt: at, renewals: 0 } }),
  ];
  expect(decide(commands, { latestScans: new Map([[1, NOW.getTime()]]) })).toMatchObject([
    { kind: 'late', bookId: 1, memberId: 1 },
    { kind: 'lent', at, dueOn: '2027-02-15' },
  ]);
});

test('a round ends before the next copy of a title whose queue has changed', () => {
  const hold = { id: 5, memberId: 1, titleId: 1, bookId: 1 };
  const copies = [aCopy(1, { holdId: 5 }), aCopy(2), aCopy(3, { titleId: 2 })];
  expect(decide([lend(1, 1), lend(2, 3), lend(2, 2)], { copies, holds: [hold] })).toMatchObject([
    { kind: 'lent', hold, overridden: [] },
    { kind: 'lent', hold: undefined },
  ]);
});
