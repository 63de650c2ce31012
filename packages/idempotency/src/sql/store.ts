import type { Store, StoredResult, StoreTransaction } from '../store.ts';
import { type KeyId, keyName } from '../write.ts';
import type { Dialect, SqlDriver, SqlRunner, SqlSession, Statement } from './driver.ts';
import { statementsFor, tableSql } from './statements.ts';

const UPKEEP_LOCK_WAIT_MS = 2000;

const STATEMENTS = { postgres: statementsFor('postgres'), sqlite: statementsFor('sqlite') };

interface KeyRow extends KeyId {
  fingerprint: string;
  secret_hash: string | null;
  status: number | null;
  headers: string;
  body: Uint8Array;
}

/** Keeps keys in the table of `tableSql`, through any driver. */
export function sqlStore<Tx>(driver: SqlDriver<Tx>): Store<Tx> {
  const { dialect } = driver;
  return {
    singleWriter: dialect === 'sqlite',

    async find(ids) {
      const { rows } = await driver.query<KeyRow>(withRows(dialect, 'find', ids.map(idColumns)));
      if (rows.length === 0) return [];
      const results = new Map(rows.map((row) => [keyName(row), toResult(row)]));
      return ids.map((id) => results.get(keyName(id)));
    },

    transaction: (work, lockWaitMs) =>
      driver.transaction((session) => work(keysIn(dialect, session)), lockWaitMs),

    async sweep(now, limit) {
      const statement = { sql: STATEMENTS[dialect].sweep, values: [now, limit] };
      const { rows } = await driver.transaction((s) => s.query(statement), UPKEEP_LOCK_WAIT_MS);
      return rows.length;
    },
  };
}

/** Creates the table unless it exists. Servers that start together may all call it. */
export function createTable(driver: SqlDriver<unknown>): Promise<void> {
  return driver.transaction(async (session) => {
    if (driver.dialect === 'postgres') {
      await session.query({
        sql: `select 1 from pg_advisory_xact_lock(hashtext('idempotency_keys'))`,
      });
      // Even with IF NOT EXISTS, creating the index would wait for every running write.
      const { rows } = await session.query({
        sql: `select 1 where to_regclass('idempotency_keys') is not null`,
      });
      if (rows.length > 0) return;
    }
    for (const sql of tableSql(driver.dialect)) await session.query({ sql });
  }, UPKEEP_LOCK_WAIT_MS);
}

/**
 * Blanks every stored response that names one of these people or lies in their scope. The keys
 * stay, so that a repeat gets 410 and does not run again. Call it in the erasing transaction.
 */
export async function eraseResponses(
  session: SqlRunner & { dialect: Dialect },
  subjects: readonly string[],
): Promise<void> {
  const rows = JSON.stringify(subjects.map((subject) => [subject]));
  await session.query({ sql: STATEMENTS[session.dialect].erase, values: [rows] });
}

/** The same in a transaction of its own. */
export function erase(driver: SqlDriver<unknown>, subjects: readonly string[]): Promise<void> {
  const { dialect } = driver;
  return driver.transaction(
    (session) =>
      eraseResponses({ dialect, query: (statement) => session.query(statement) }, subjects),
    UPKEEP_LOCK_WAIT_MS,
  );
}

function keysIn<Tx>(dialect: Dialect, session: SqlSession<Tx>): StoreTransaction<Tx> {
  return {
    tx: session.tx,
    isPipelined: session.isPipelined,

    async reserve(reservations) {
      // In one order everywhere, so that two batches that share keys cannot deadlock.
      const sorted = reservations
        .toSorted((a, b) => ((a.scope === b.scope ? a.key < b.key : a.scope < b.scope) ? -1 : 1))
        .map((r) => [r.scope, r.key, r.fingerprint, r.secretHash, r.expiresAt]);
      const name = reservations.every((r) => r.noWait) ? 'tryReserve' : 'reserve';
      const { rows } = await session.query<KeyId>(withRows(dialect, name, sorted));
      if (rows.length === reservations.length) return reservations.map(() => true);
      const won = new Set(rows.map(keyName));
      return reservations.map((reservation) => won.has(keyName(reservation)));
    },

    complete(results) {
      const rows = results.map(({ reservation, response }) => [
        ...idColumns(reservation),
        response.status,
        JSON.stringify(response.headers),
        Buffer.from(response.body).toString('hex'),
        response.subjects?.length ? JSON.stringify(response.subjects) : null,
      ]);
      session.withCommit(withRows(dialect, 'complete', rows));
    },

    release(reservations) {
      session.withCommit(withRows(dialect, 'release', reservations.map(idColumns)));
    },
  };
}

const idColumns = ({ scope, key }: KeyId) => [scope, key];

function withRows(dialect: Dialect, name: keyof typeof STATEMENTS.sqlite, rows: unknown[][]) {
  return {
    name: `idempotency_${name}`,
    sql: STATEMENTS[dialect][name],
    values: [JSON.stringify(rows)],
  } satisfies Statement;
}

function toResult({ fingerprint, secret_hash, status, headers, body }: KeyRow): StoredResult {
  return {
    fingerprint,
    secretHash: secret_hash,
    response: status === null ? null : { status, headers: JSON.parse(headers), body },
  };
}
