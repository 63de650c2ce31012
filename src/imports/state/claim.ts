import { setTimeout as sleep } from 'node:timers/promises';
import type { Updateable } from 'kysely';
import type { Database } from '../../db/database.ts';
import type { Db } from '../../db/db.ts';
import type { Tables } from '../../db/tables/index.ts';
import { repeatWhile } from '../../jobs/chunks.ts';
import { failUnclaimedCommands } from './interrupted.ts';

/** How long others wait for a holder that has fallen silent. */
const LEASE_MS = 5000;
const HEARTBEAT_MS = 1000;
/** SQLite has no queue for its write lock. A checkout that polls for it finds a gap of this length. */
const GAP_MS = 5;
/**
 * How long a transaction goes on taking work; indexing and committing it come on top. Long
 * transactions write far less in all, but only short ones let a desk work.
 */
const SHARED_MS = 8;
const ALONE_MS = 400;

type Columns = Updateable<Tables['imports']>;

/** Somebody cancelled the import, changed its options, or took it over. */
export class ClaimLost extends Error {
  override name = 'ClaimLost';
}

/** Ends the claim of whoever works on an import: their next step commits nothing. */
export const revoking = (tx: Db) =>
  tx.updateTable('imports').set((eb) => ({ turn: eb('turn', '+', 1), claimed_until: null }));

export async function isAnyClaimed(db: Db, now: Date) {
  const claimed = db.selectFrom('imports').where('claimed_until', '>', now.toISOString());
  return (await claimed.select('id').executeTakeFirst()) !== undefined;
}

/** The oldest import that a server can work on. A command line reads its own file from disk. */
export async function nextWaiting(db: Db) {
  const waiting = await db
    .selectFrom('imports')
    .select('id')
    .where((eb) =>
      eb.or([
        eb('status', '=', 'undoing'),
        eb('status', 'in', ['previewing', 'running']).and('upload', 'is not', null),
      ]),
    )
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  return waiting?.id;
}

const leaseFrom = (now: Date) => new Date(now.getTime() + LEASE_MS).toISOString();

/**
 * Claims the import that `choose` names, unless any is being worked on: two imports could each add
 * what the other is about to. The lease only says when to take over; the turn keeps it safe.
 */
export async function takeClaim(
  database: Database,
  clock: () => Date,
  choose: (tx: Db) => Promise<number | undefined>,
) {
  const claimed = await database.transaction(async (tx) => {
    await tx.lockName('imports');
    if (await isAnyClaimed(tx, clock())) return;
    await failUnclaimedCommands(tx);
    const id = await choose(tx);
    if (id === undefined) return;
    await revoking(tx).where('claimed_until', 'is not', null).execute();
    return tx
      .updateTable('imports')
      .set((eb) => ({ turn: eb('turn', '+', 1), claimed_until: leaseFrom(clock()) }))
      .where('id', '=', id)
      .returning(['id', 'turn'])
      .executeTakeFirst();
  });
  return claimed && holdClaim(database, clock, claimed.id, claimed.turn);
}

/** The right to work on an import. */
export type Claim = ReturnType<typeof holdClaim>;

function holdClaim(database: Database, clock: () => Date, id: number, turn: number) {
  const company = database.forBulkWrites();
  const released = new AbortController();
  let committedAt = 0;

  async function renew(tx: Db) {
    const { numUpdatedRows } = await tx
      .updateTable('imports')
      .set({ claimed_until: leaseFrom(clock()) })
      .where('id', '=', id)
      .where('turn', '=', turn)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw new ClaimLost('The import was cancelled or taken over.');
  }

  // Only the release, which aborts the sleep, ends it.
  repeatWhile(async () => {
    await sleep(HEARTBEAT_MS, undefined, { signal: released.signal, ref: false });
    // A failure here is met again, and handled, by the next step.
    await database.transaction(renew).catch(() => {});
    return true;
  }).catch(() => {});

  /**
   * Commits some work together with what it makes of the import's own row, or neither. `hasTime`
   * says whether the transaction may take on more.
   */
  async function step(work: (tx: Db, hasTime: () => boolean) => Promise<Columns | undefined>) {
    const pause = committedAt + GAP_MS - performance.now();
    if (pause > 0 && database.read.hasOneWriter) await sleep(pause);
    const allowedMs = company.isAlone() ? ALONE_MS : SHARED_MS;
    await database.transaction(async (tx) => {
      const deadline = performance.now() + allowedMs;
      await renew(tx);
      const columns = await work(tx, () => performance.now() < deadline);
      if (columns) await tx.updateTable('imports').set(columns).where('id', '=', id).execute();
    });
    committedAt = performance.now();
  }

  async function release() {
    released.abort();
    await database.transaction((tx) =>
      revoking(tx).where('id', '=', id).where('turn', '=', turn).execute(),
    );
  }

  return { id, step, release };
}

/** One step of long work that holds no claim, after a gap for the desk. */
export async function afterGap<T>({ transaction }: Database, step: (tx: Db) => Promise<T>) {
  await sleep(GAP_MS);
  return transaction(step);
}

/** Takes such steps for as long as each says that more is left. */
export const repeatWithGaps = (database: Database, step: (tx: Db) => Promise<boolean>) =>
  repeatWhile(() => afterGap(database, step));
