import { availableParallelism } from 'node:os';
import { sql } from 'kysely';
import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import { boundedQueue } from '../jobs/queue.ts';
import { addOne, refuseUntilReset } from './counts.ts';
import { limitRate, resetRate } from './rate-limit.ts';
import { digest } from './secret-tokens.ts';

/** Only failures count, and an address has room for a whole school's typing mistakes. */
const MAX_FAILURES = { accountAtAddress: 10, account: 100, address: 1000 };

/** Signing in to one account of an address also tries the others' passwords, so successes count. */
const MAX_SHARED_LOGINS = 100;

const accountBucket = (account: string) => digest(`account ${account}`);
/** Starts the rows that name an account's buckets at each address, so that they can be found. */
const indexPrefix = (account: string) => `${accountBucket(account)}:`;
const sharedName = (account: string) => `shared ${account}`;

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
    [accountBucket(account), MAX_FAILURES.account],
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
      await database.transaction((tx) =>
        addOne(tx, 'login_failures', [...buckets, indexPrefix(account) + own], now),
      );
    else if (counts.some(({ bucket }) => bucket === own)) await resetFailures(database, own);
    return result;
  });
}

const resetFailures = (database: Database, bucket: string) =>
  database.transaction((tx) =>
    tx.deleteFrom('login_failures').where('bucket', '=', bucket).execute(),
  );

export const limitSharedLogins = (database: Database, { account, now }: Guess) =>
  limitRate(database, { [sharedName(account)]: MAX_SHARED_LOGINS }, now);

export async function unlockAccount(tx: Db, account: string) {
  const prefix = indexPrefix(account);
  const index = await tx
    .deleteFrom('login_failures')
    .where(sql`substr(bucket, 1, ${sql.lit(prefix.length)})`, '=', prefix)
    .returning('bucket')
    .execute();
  const buckets = [
    accountBucket(account),
    ...index.map(({ bucket }) => bucket.slice(prefix.length)),
  ];
  await tx.deleteFrom('login_failures').where(tx.oneOf('bucket', buckets)).execute();
  await resetRate(tx, sharedName(account));
}
