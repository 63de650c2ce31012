import { pgDriver } from '@lendonce/idempotency/pg';
import pg from 'pg';
import type { Connections } from './connections.ts';
import { poolSizes } from './postgres-pools.ts';
import { CONNECT_TIMEOUT_MS, probe } from './postgres-probe.ts';
import { readPostgresUrl } from './postgres-url.ts';

/** Lets the server's own time limit speak first; past it, the network is taken to be gone. */
const SILENCE_GRACE_MS = 2000;

const EVERY_CONNECTION = `
  set timezone = 'UTC'; set datestyle = 'ISO'; set jit = off;
  set default_transaction_isolation = 'read committed';
  select set_config('synchronous_commit', 'on', false)
  where current_setting('synchronous_commit') = 'off';`;

/** A plan cached while the tables were tiny would go on scanning them. */
const INDEX_PLANS = `set plan_cache_mode = force_generic_plan; set enable_seqscan = off;`;
/** Frees the locks of a server that vanished in the middle of a write. */
const ABANDONED = `set idle_in_transaction_session_timeout = '30s';`;

const PROFILES = {
  writes: { statementMs: 10_000, setup: INDEX_PLANS + ABANDONED },
  // Sessions and stored results, which must never queue behind a report.
  lookups: { statementMs: 5000, setup: INDEX_PLANS },
  reads: { statementMs: 60_000, setup: '' },
  snapshots: { statementMs: 120_000, setup: '' },
  maintenance: { statementMs: 0, setup: '' },
};

/** Values come back as SQLite gives them: numbers, ISO instants and `YYYY-MM-DD` days. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);
types.setTypeParser(pg.types.builtins.DATE, String);
types.setTypeParser(pg.types.builtins.TIMESTAMPTZ, (text) =>
  new Date(`${text.replace(' ', 'T')}:00`).toISOString(),
);

export async function connectPostgres(url: string): Promise<Connections> {
  const { ways, connectionLimit, description } = readPostgresUrl(url);
  const { way, freeSlots } = await probe(ways, description);
  const sizes = poolSizes(connectionLimit, freeSlots);
  const pools: pg.Pool[] = [];

  function connect({ statementMs, setup }: typeof PROFILES.writes, size: pg.PoolConfig) {
    const pool = new pg.Pool({
      ...way,
      ...size,
      types,
      pipeline: true,
      keepAlive: true,
      application_name: 'lendonce',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: statementMs && statementMs + SILENCE_GRACE_MS,
      async onConnect(client) {
        await client.query(`${EVERY_CONNECTION} ${setup} set statement_timeout = ${statementMs}`);
      },
    });
    // The pool drops an idle connection that breaks; unheard, the event would end the process.
    pool.on('error', () => {});
    pools.push(pool);
    return pgDriver(pool);
  }

  const reads = connect(PROFILES.reads, { max: sizes.reads });
  const lookups = sizes.lookups > 0 ? connect(PROFILES.lookups, { max: sizes.lookups }) : reads;
  const snapshots = connect(PROFILES.snapshots, { max: sizes.snapshots });
  return {
    driver: {
      ...connect(PROFILES.writes, { max: sizes.writes }),
      query: (statement) => (statement.name ? lookups : reads).query(statement),
    },
    snapshot: (work) =>
      snapshots.transaction(async (session) => {
        await session.query({ sql: 'set transaction isolation level repeatable read, read only' });
        return work(session);
      }, PROFILES.snapshots.statementMs),
    snapshotsAtOnce: sizes.snapshots,
    // Closed after each use, so that it holds no slot while the library is served.
    maintenance: connect(PROFILES.maintenance, { max: 1, maxUses: 1 }),
    description,
    async adopt() {},
    forBulkWrites: () => ({ isAlone: () => false }),
    assertInPlace() {},
    truncateWal: async () => true,
    async close() {
      await Promise.all(pools.map((pool) => pool.end()));
    },
  };
}
