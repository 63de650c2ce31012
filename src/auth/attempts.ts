import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import { Problem } from '../errors/problem.ts';
import { digest } from './secret-tokens.ts';

const WINDOW_MS = 15 * 60 * 1000;

export const readCounts = (db: Db, buckets: string[], now: Date) =>
  db
    .selectFrom('login_failures')
    .selectAll()
    .where(db.oneOf('bucket', buckets))
    .where('resets_at', '>', now.toISOString())
    .execute();

type Counts = Awaited<ReturnType<typeof readCounts>>;

/** Adds one to each bucket, and returns the new counts. */
export function countAttempt(tx: Db, buckets: string[], now: Date): Promise<Counts> {
  const resets_at = new Date(now.getTime() + WINDOW_MS).toISOString();
  return tx
    .insertInto('login_failures')
    .values(buckets.toSorted().map((bucket) => ({ bucket, failures: 1, resets_at })))
    .onConflict((conflict) =>
      conflict.column('bucket').doUpdateSet((eb) => {
        const ifLapsed = eb.case().when('login_failures.resets_at', '<=', now.toISOString());
        return {
          failures: ifLapsed
            .then(1)
            .else(eb('login_failures.failures', '+', 1))
            .end(),
          resets_at: ifLapsed
            .then(eb.ref('excluded.resets_at'))
            .else(eb.ref('login_failures.resets_at'))
            .end(),
        };
      }),
    )
    .returningAll()
    .execute();
}

/** Refuses while any of these buckets has yet to lapse. */
export function refuseUntilLapsed(full: Counts, now: Date): void {
  if (full.length === 0) return;
  const waitMs = Math.max(...full.map((count) => Date.parse(count.resets_at))) - now.getTime();
  throw new Problem('TOO_MANY_ATTEMPTS', { 'retry-after': `${Math.ceil(waitMs / 1000)}` });
}

/** Counts a request against limits by name, on all servers together. A refused one is not counted. */
export function limitRate(database: Database, byName: Record<string, number>, now: Date) {
  const limits = new Map(Object.entries(byName).map(([name, limit]) => [digest(name), limit]));
  return database.transaction(async (tx) => {
    const counts = await countAttempt(tx, [...limits.keys()], now);
    const over = counts.filter(({ bucket, failures }) => failures > Number(limits.get(bucket)));
    refuseUntilLapsed(over, now);
  });
}
