import pg, { type ClientConfig } from 'pg';
import { busy } from '../errors/busy.ts';

export const CONNECT_TIMEOUT_MS = 5000;

/** By the limits of the server, the role and the database. This connection's own slot counts as free. */
const FREE_SLOTS = `
  with others as (
    select usename, datname from pg_stat_activity
    where datid is not null and usesysid is not null and pid <> pg_backend_pid())
  select least(
    current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
      - coalesce(current_setting('reserved_connections', true)::int, 0) - (select count(*) from others),
    (select nullif(rolconnlimit, -1) from pg_roles where rolname = session_user)
      - (select count(*) from others where usename = session_user),
    (select nullif(datconnlimit, -1) from pg_database where datname = current_database())
      - (select count(*) from others where datname = current_database()))::int as free`;

/** A broken connection, no free slot, and a server that is starting or stopping. */
const NOT_READY = /^(08|53300|57)/;

interface Refusal {
  message: string;
  /** The server has no TLS, which says little where there is another way. */
  lacksTls: boolean;
}

/** Throws where the server is away, which waiting may cure. A refusal is returned. */
async function tryWay(way: ClientConfig): Promise<Refusal | { freeSlots: number }> {
  const client = new pg.Client(way).on('error', () => {});
  const seen = new Set<string>();
  for (const event of ['sslconnect', 'end']) client.connection.once(event, () => seen.add(event));
  const silence = Object.assign(new Error('It did not answer in time.'), { code: 'ETIMEDOUT' });
  const timer = setTimeout(() => client.connection.stream.destroy(silence), CONNECT_TIMEOUT_MS);
  try {
    await client.connect();
    const { rows } = await client.query<{ free: number }>(FREE_SLOTS);
    return { freeSlots: rows[0]?.free ?? 0 };
  } catch (error) {
    if (!(error instanceof Error) || isAway(error, seen.has('end'))) throw busy('database', error);
    const isTlsFault =
      seen.has('sslconnect') && 'code' in error && !(error instanceof pg.DatabaseError);
    const advice = isTlsFault ? '. Check sslmode and sslrootcert in the URL' : '';
    return {
      message: error.message.trim() + advice,
      lacksTls: Boolean(way.ssl) && !seen.has('sslconnect'),
    };
  } finally {
    await client.end();
    clearTimeout(timer);
  }
}

function isAway(error: Error, hasEnded: boolean): boolean {
  if (error instanceof pg.DatabaseError) return NOT_READY.test(error.code ?? '');
  // The system's codes are such as ECONNREFUSED; those of TLS are such as ERR_SSL_… and CERT_….
  return 'code' in error ? /^E(?!RR_)/.test(String(error.code)) : hasEnded;
}

/** The first way that the server accepts, and how many connections it has room for. */
export async function probe(ways: ClientConfig[], description: string) {
  const refusals: Refusal[] = [];
  for (const way of ways) {
    const outcome = await tryWay(way);
    if ('freeSlots' in outcome) return { way, ...outcome };
    refusals.push(outcome);
  }
  const telling = refusals.filter(({ lacksTls }) => !lacksTls || ways.length === 1);
  const reasons = new Set(telling.map(({ message }) => message));
  throw new Error(`Cannot use the ${description}: ${[...reasons].join('; ')}.`);
}
