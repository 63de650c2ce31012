import { expect, test } from 'vitest';
import {
  aCopy,
  aLoan,
  aPolicy,
  aWaiter,
  frozen,
  NOW,
  verdict,
} from '../../../test/support/lending-facts.ts';
import { byId } from '../../db/by-id.ts';
import { decideReturns } from './return-rules.ts';

const scan = (bookId, more = {}) => ({ channel: 'desk', actorId: 9, now: NOW, bookId, ...more });
const scannedAt = (time) => ({ scanned: { at: new Date(time), uncertaintyMs: 0 } });

function decide(
  commands,
  { copies = [aCopy(1, { loanId: 1000 }), aCopy(2)], loan = {}, waiters = [], ...more } = {},
) {
  const facts = {
    policy: aPolicy(),
    copies: byId(copies),
    loans: byId([aLoan(1000, loan)]),
    renewals: [],
    deskLoans: new Set(),
    queues: new Map([[1, waiters]]),
    latestScans: new Map(),
    ...more,
  };
  return decideReturns(frozen(facts), frozen(commands)).decisions;
}

test('a loan ends once: a second scan finds the copy in, and a second request is refused', () => {
  expect(decide([scan(1), scan(1), scan(1, { loanId: 1000 }), scan(7)])).toMatchObject([
    {
      kind: 'returned',
      loan: { id: 1000, returnedAt: NOW.toISOString(), endedAs: null, suspendedUntil: null },
    },
    { kind: 'seen', loan: null },
    { refusal: { code: 'ALREADY_RETURNED' } },
    { refusal: { code: 'BOOK_NOT_FOUND' } },
  ]);
});

test('with self-service off, only members are refused', () => {
  const policy = aPolicy({ settings: { selfService: false } });
  const commands = [scan(1, { channel: 'self-service' }), scan(1, { channel: 'kiosk' })];
  expect(decide(commands, { policy }).map(verdict)).toEqual(['SELF_SERVICE_OFF', 'returned']);
});

test('a late return earns one day of suspension for each day late, where the library has chosen that', () => {
  const under = (lateness) =>
    decide([scan(1)], {
      policy: aPolicy({ settings: { lateness } }),
      loan: { dueOn: '2027-02-26' },
    })[0].loan;
  expect([under('suspend').suspendedUntil, under('block').suspendedUntil]).toEqual([
    '2027-03-04',
    null,
  ]);
});

test('a backdated return sets later renewals aside, and is never before its loan', () => {
  const renewals = [
    { loanId: 1000, renewedAt: '2027-02-20T12:00:00.000Z', dueBefore: '2027-02-24' },
  ];
  const [{ loan }] = decide([scan(1, scannedAt('2027-01-01T12:00Z'))], {
    renewals,
    loan: { renewals: 1 },
  });
  expect(loan).toMatchObject({
    returnedAt: '2027-02-10T12:00:00.000Z',
    dueOn: '2027-02-24',
    renewals: 0,
  });
});

test('each copy of a batch goes to another waiting member, and stays theirs if scanned again', () => {
  const decisions = decide([scan(1), scan(2), scan(1)], {
    waiters: [aWaiter(5), aWaiter(6), aWaiter(7)],
  });
  expect(decisions.map(({ copy, setAside }) => [copy.holdId, setAside?.holdId])).toEqual([
    [5, 5],
    [6, 6],
    [5, undefined],
  ]);
});

test('a copy that is lost serves no hold, and one that is found does', () => {
  const copies = [
    aCopy(1, { loanId: 1000 }),
    aCopy(2, { state: 'lost' }),
    aCopy(3, { state: 'damaged' }),
  ];
  expect(
    decide([scan(1, { endedAs: 'lost' }), scan(3), scan(2)], { copies, waiters: [aWaiter(5)] }),
  ).toMatchObject([
    { kind: 'lost', loan: { endedAs: 'lost' }, setAside: undefined },
    { kind: 'seen', notice: 'damaged', setAside: undefined },
    { kind: 'found', notice: 'found', copy: { state: 'circulating', holdId: 5 } },
  ]);
});

test('a scan from before an earlier one of its batch waits for staff', () => {
  expect(decide([scan(1), scan(1, scannedAt('2027-02-28T12:00Z'))]).map(verdict)).toEqual([
    'returned',
    'late',
  ]);
});
