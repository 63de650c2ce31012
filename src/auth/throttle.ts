import { availableParallelism } from 'node:os';
import type { Database } from '../db/database.ts';
import { boundedQueue } from '../jobs/queue.ts';
import { addOne, refuseUntilReset } from './counts.ts';
import { digest } from './secret-tokens.ts';

/** Only failures count, and an address has room for a whole school's typing mistakes. */
const MAX_FAILURES = { accountAtAddress: 10, account: 100, address: 1000 };

const inTurn = boundedQueue({
  // Leaves a core, and one of Node's four pool threads, to everything else.
  atOnce: Math.min(3, Math.max(1, availableParallelism() - 1)),
  maxWaiting: 1000,
  maxWaitMs: 20_000,
});

export interface Guess {
  account: string;
  address: string;
  now: Date;
}

/**
 * Runs a check of a password, unless too many have failed lately; undefined is a failure.
 * The count is read at the head of the queue, so guesses sent all at once are stopped too.
 */
export function throttled<T>(
  database: Database,
  guess: Guess,
  check: () => Promise<T | undefined>,
) {
  const { account, address, now } = guess;
  // Hashed, since people type passwords into the wrong field.
  const own = digest(`${address} ${account}`);
  const limits = new Map([
    [own, MAX_FAILURES.accountAtAddress],
    [digest(`account ${account}`), MAX_FAILURES.account],
    [digest(`address ${address}`), MAX_FAILURES.address],
  ]);
  const buckets = [...limits.keys()];
  return inTurn(async () => {
    const counts = await database.read
      .selectFrom('login_failures')
      .selectAll()
      .where(database.read.oneOf('bucket', buckets))
      .where('resets_at', '>', now.toISOString())
      .execute();
    const full = counts.filter(({ bucket, failures }) => failures >= Number(limits.get(bucket)));
    refuseUntilReset(full, now);
    const result = await check();
    if (result === undefined)
      await database.transaction((tx) => addOne(tx, 'login_failures', buckets, now));
    else if (counts.some(({ bucket }) => bucket === own)) await resetFailures(database, own);
    return result;
  });
}

const resetFailures = (database: Database, bucket: string) =>
  database.transaction((tx) =>
    tx.deleteFrom('login_failures').where('bucket', '=', bucket).execute(),
  );
