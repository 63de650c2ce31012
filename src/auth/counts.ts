import { sql } from 'kysely';
import type { Db } from '../db/db.ts';
import { Problem } from '../errors/problem.ts';
import { MINUTE_MS } from '../time/days.ts';

export const WINDOW_MS = 15 * MINUTE_MS;
const COUNT_COLUMNS = { login_failures: 'failures', rate_limits: 'requests' };

interface Count {
  bucket: string;
  count: number;
  resets_at: string;
}

/** Adds one to each bucket, starting again where its window has expired. Returns the new counts. */
export async function addOne(
  tx: Db,
  table: keyof typeof COUNT_COLUMNS,
  buckets: string[],
  now: Date,
) {
  const [old, count] = [sql.id(table), sql.id(COUNT_COLUMNS[table])];
  const resetsAt = new Date(now.getTime() + WINDOW_MS).toISOString();
  // Sorted, so that two requests lock their buckets in the same order.
  const rows = buckets.toSorted().map((bucket) => sql`(${bucket}, 1, ${resetsAt})`);
  const hasExpired = sql`${old}.resets_at <= ${now.toISOString()}`;
  const upsert = sql<Count>`
    insert into ${old} (bucket, ${count}, resets_at) values ${sql.join(rows)}
    on conflict (bucket) do update set
      ${count} = case when ${hasExpired} then 1 else ${old}.${count} + 1 end,
      resets_at = case when ${hasExpired} then excluded.resets_at else ${old}.resets_at end
    returning bucket, ${count} as count, resets_at`;
  return (await upsert.execute(tx)).rows;
}

/** Refuses while any of these buckets has yet to be reset. */
export function refuseUntilReset(full: Pick<Count, 'resets_at'>[], now: Date): void {
  if (full.length === 0) return;
  const waitMs = Math.max(...full.map((count) => Date.parse(count.resets_at))) - now.getTime();
  throw new Problem('TOO_MANY_ATTEMPTS', { 'retry-after': `${Math.ceil(waitMs / 1000)}` });
}
