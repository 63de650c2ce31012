import { expect, test } from 'vitest';
import { check } from '../../torture/checker.ts';

const operation = (kind, target, startedAt, more = {}) => ({
  ...{ kind, target, memberId: 1, outcome: 'confirmed', status: 200, createdId: 0 },
  ...{ startedAt, endedAt: startedAt + 1, ...more },
});
const loan = (id, ended) => ({ id, target: 7, member: 1, ended, renewals: 0 });

/** Book 7 is lent, returned, and lent again. */
const soundRun = () => ({
  history: [
    operation('borrow', 7, 0, { createdId: 100 }),
    operation('return', 100, 10),
    operation('borrow', 7, 20, { createdId: 101 }),
  ],
  rows: {
    loans: [loan(100, 1), loan(101, 0)],
    active: [{ book: 7, loan: 101 }],
    holds: [],
    renewals: [],
  },
});

test.each([
  ['a sound run', () => {}, []],
  ['a missing loan', ({ rows }) => rows.loans.shift(), ['lost']],
  ['a renewal that nobody made', ({ rows }) => rows.renewals.push({ loan: 100 }), ['doubled']],
  ['a missing hold', ({ history }) => history.push(operation('hold', 3, 0)), ['lost']],
  ['a return confirmed twice', ({ history }) => history.push(history[1]), ['lost']],
  ['a missing active row', ({ rows }) => rows.active.pop(), ['inconsistent']],
  [
    'a refusal that was stored',
    ({ history }) => Object.assign(history[2], { outcome: 'refused', status: 409 }),
    ['doubled'],
  ],
  [
    'an outcome that stays unknown',
    ({ history }) => history.push(operation('renew', 101, 30, { outcome: 'unknown' })),
    ['unsettled'],
  ],
  [
    'a book lent before its return was sent',
    ({ history }) => Object.assign(history[1], { startedAt: 30 }),
    ['out twice', 'over the limit'],
  ],
])('the checker judges %s', (_name, spoil, kinds) => {
  const run = soundRun();
  spoil(run);
  expect([...new Set([...check(run.history, run.rows, 1)].map(({ kind }) => kind))]).toEqual(kinds);
});
