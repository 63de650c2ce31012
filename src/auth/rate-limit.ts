import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import { addOne, refuseUntilReset } from './counts.ts';
import { digest } from './secret-tokens.ts';

/** Counts a request against limits by name, on all servers together. A refused one is not counted. */
export function limitRate(database: Database, byName: Record<string, number>, now: Date) {
  const limits = new Map(Object.entries(byName).map(([name, limit]) => [digest(name), limit]));
  return database.transaction(async (tx) => {
    const counts = await addOne(tx, 'rate_limits', [...limits.keys()], now);
    const over = counts.filter(({ bucket, count }) => count > Number(limits.get(bucket)));
    refuseUntilReset(over, now);
  });
}

export const resetRate = (tx: Db, name: string) =>
  tx.deleteFrom('rate_limits').where('bucket', '=', digest(name)).execute();

interface GuessLimit {
  name: string;
  max: number;
  /** Otherwise this guess is only refused while the limit is reached. */
  counts: boolean;
}

/**
 * Counts different guesses, so the same one again is free. Once a limit is reached, a right guess is
 * refused like a wrong one: otherwise the refusals would tell them apart.
 */
export function limitGuesses(database: Database, guess: string, limits: GuessLimit[], now: Date) {
  return database.transaction(async (tx) => {
    const [same] = await addOne(tx, 'rate_limits', [digest(guess)], now);
    if (Number(same?.count) > 1) return;
    const byBucket = new Map(limits.map((limit) => [digest(limit.name), limit]));
    const counted = limits.filter(({ counts }) => counts).map(({ name }) => digest(name));
    if (counted.length > 0) await addOne(tx, 'rate_limits', counted, now);
    const rows = await tx
      .selectFrom('rate_limits')
      .selectAll()
      .where(tx.oneOf('bucket', [...byBucket.keys()]))
      .where('resets_at', '>', now.toISOString())
      .execute();
    const reached = rows.filter(({ bucket, requests }) => {
      const before = counted.includes(bucket) ? requests - 1 : requests;
      return before >= Number(byBucket.get(bucket)?.max);
    });
    refuseUntilReset(reached, now);
  });
}
