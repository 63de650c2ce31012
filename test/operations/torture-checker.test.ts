import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../torture/checker.ts';
import { DEADLOCK_SETTINGS, deadlocksIn } from '../../torture/deadlocks.ts';
import { describePostgres } from '../support/databases.ts';
import { startPostgres } from '../support/postgres-server.ts';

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
    books: [{ id: 7 }],
    titles: [{ id: 3 }],
    erased: [],
    imports: [],
  },
});

const hold = (id, target, ended = 0) => ({ id, target, member: 1, ended });
const refused = (kind, target, status) =>
  operation(kind, target, 30, { outcome: 'refused', status });

/** A member's holds on titles 3 and 4, after 4 has been merged into 3. */
function mergeHolds({ history, rows }, stored) {
  history.push(
    operation('hold', 3, 30, { createdId: 1 }),
    operation('hold', 4, 30, { createdId: 2 }),
  );
  history.push(operation('merge titles', 4, 40, { createdId: 3 }));
  rows.holds = stored;
}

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
  ['a merge that ends one of two holds', (run) => mergeHolds(run, [hold(1, 3), hold(2, 3, 1)]), []],
  [
    'a hold that a merge left behind',
    (run) => mergeHolds(run, [hold(1, 3), hold(2, 4)]),
    ['doubled', 'lost'],
  ],
  [
    'a loan that outlives its undoing',
    ({ history }) => history.push(operation('undo checkout', 101, 30)),
    ['doubled'],
  ],
  [
    'a return that outlives its undoing',
    ({ history }) => history.splice(2, 0, operation('undo return', 100, 15)),
    ['doubled'],
  ],
  [
    'a book that outlives its deletion',
    ({ history }) => history.push(operation('delete book', 7, 30)),
    ['lost'],
  ],
  [
    'loans that still name an erased member',
    ({ history, rows }) =>
      history.push(operation('erase member', 1, 30)) && rows.erased.push({ id: 1 }),
    ['doubled', 'lost'],
  ],
  ['a 404 for a deleted book', ({ history }) => history.push(refused('borrow', 8, 404)), []],
  [
    'a 404 for a book that is there',
    ({ history }) => history.push(refused('borrow', 7, 404)),
    ['unsettled'],
  ],
  ['an import that was not undone', ({ rows }) => rows.imports.push({ id: 1 }), ['unsettled']],
])('the checker judges %s', (_name, spoil, kinds) => {
  const run = soundRun();
  spoil(run);
  expect([...new Set([...check(run.history, run.rows, 1)].map(({ kind }) => kind))]).toEqual(kinds);
});

describePostgres("PostgreSQL's log", () => {
  test('shows a deadlock with the statements that waited for each other', async () => {
    const { url, readLog, stop } = await startPostgres(DEADLOCK_SETTINGS);
    onTestFinished(stop);
    const clients = [new pg.Client(url), new pg.Client(url)];
    const lock = (id) => `select pg_advisory_xact_lock(${id})`;
    for (const [id, client] of clients.entries()) {
      await client.connect();
      await client.query(`begin; ${lock(id)}`);
    }
    await Promise.allSettled(
      clients.map((client, id) => client.query(lock(1 - id)).finally(() => client.end())),
    );
    expect([...deadlocksIn(readLog())]).toEqual([
      { kind: 'deadlock', detail: `${lock(0)} AGAINST ${lock(1)}` },
    ]);
  });
});
