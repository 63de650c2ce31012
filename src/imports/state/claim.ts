import { setTimeout as sleep } from 'node:timers/promises';
import type { Updateable } from 'kysely';
import type { Database } from '../../db/database.ts';
import type { Db } from '../../db/db.ts';
import type { Tables } from '../../db/tables/index.ts';
import { repeatWhile } from '../../jobs/chunks.ts';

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

/**
 * The right to work on an import. A library has one holder at a time, since two imports could each
 * add what the other is about to. The lease only says when to take over; the turn keeps it safe.
 */
export class Claim {
  readonly id: number;
  readonly #turn: number;
  readonly #database: Database;
  readonly #clock: () => Date;
  readonly #company: ReturnType<Database['forBulkWrites']>;
  readonly #released = new AbortController();
  #committedAt = 0;

  private constructor(database: Database, clock: () => Date, id: number, turn: number) {
    this.id = id;
    this.#turn = turn;
    this.#database = database;
    this.#clock = clock;
    this.#company = database.forBulkWrites();
    const { signal } = this.#released;
    const beat = async () => {
      await sleep(HEARTBEAT_MS, undefined, { signal, ref: false });
      // A failure here is met again, and handled, by the next step.
      await database.transaction((tx) => this.#renew(tx)).catch(() => {});
      return true;
    };
    // Only the release, which aborts the sleep, ends it.
    repeatWhile(beat).catch(() => {});
  }

  /** Claims the import that `choose` names, unless any import is being worked on. */
  static async take(
    database: Database,
    clock: () => Date,
    choose: (tx: Db) => Promise<number | undefined>,
  ) {
    const claimed = await database.transaction(async (tx) => {
      await tx.lockName('imports');
      if (await isAnyClaimed(tx, clock())) return;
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
    return claimed && new Claim(database, clock, claimed.id, claimed.turn);
  }

  /**
   * Commits some work together with what it makes of the import's own row, or neither. `hasTime`
   * says whether the transaction may take on more.
   */
  async step(work: (tx: Db, hasTime: () => boolean) => Promise<Columns | undefined>) {
    const pause = this.#committedAt + GAP_MS - performance.now();
    if (pause > 0 && this.#database.read.hasOneWriter) await sleep(pause);
    const allowedMs = this.#company.isAlone() ? ALONE_MS : SHARED_MS;
    await this.#database.transaction(async (tx) => {
      const deadline = performance.now() + allowedMs;
      await this.#renew(tx);
      const columns = await work(tx, () => performance.now() < deadline);
      if (columns) await tx.updateTable('imports').set(columns).where('id', '=', this.id).execute();
    });
    this.#committedAt = performance.now();
  }

  async release() {
    this.#released.abort();
    await this.#database.transaction((tx) =>
      revoking(tx).where('id', '=', this.id).where('turn', '=', this.#turn).execute(),
    );
  }

  async #renew(tx: Db) {
    const { numUpdatedRows } = await tx
      .updateTable('imports')
      .set({ claimed_until: leaseFrom(this.#clock()) })
      .where('id', '=', this.id)
      .where('turn', '=', this.#turn)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw new ClaimLost('The import was cancelled or taken over.');
  }
}

const leaseFrom = (now: Date) => new Date(now.getTime() + LEASE_MS).toISOString();

/** One step of long work that holds no claim, after a gap for the desk. */
export async function afterGap<T>({ transaction }: Database, step: (tx: Db) => Promise<T>) {
  await sleep(GAP_MS);
  return transaction(step);
}

/** Takes such steps for as long as each says that more is left. */
export const repeatWithGaps = (database: Database, step: (tx: Db) => Promise<boolean>) =>
  repeatWhile(() => afterGap(database, step));
