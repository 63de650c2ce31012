import type { Database } from '../db/database.ts';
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
