import type { WriteResponse } from '@lendonce/idempotency';
import { sql } from 'kysely';
import { activeLoan } from '../../catalogue/book-status.ts';
import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import type { Instant } from '../../db/tables/core.ts';
import type { Ids } from '../locks.ts';
import { json } from './responses.ts';

/** When a lend or a return took place. */
export interface Timing {
  now: Date;
  /** Present where the caller named a time, which may lie before the book's latest scan. */
  scanned?: { at: Date; uncertaintyMs: number } | undefined;
}

/** A scan that came after a later one, and so waits for staff. */
export interface Review {
  scan: 'checkout' | 'return';
  book_id: number;
  member_id: number | null;
  scanned_at: Instant;
  received_at: Instant;
}

// Of the `books` row in scope. Imported history is not in id order.
export const lastReturnedAt = sql<Instant | null>`(select returned_at from loans
  where book_id = books.id and returned_at is not null order by returned_at desc limit 1)`;
// Asked for one id, a planner that last saw no loans might read all of any index that has ids.
const outSince = sql<Instant | null>`(select loaned_at from loans
  where book_id = books.id and id >= ${activeLoan} order by id limit 1)`;
export const lastIdleReturn = sql<Instant | null>`(select scanned_at from idle_returns
  where book_id = books.id)`;

const selectLatestScans = prepared((db, param: Params<Ids>) =>
  db
    .selectFrom('books')
    .select(['id', lastReturnedAt.as('returned'), outSince.as('lent'), lastIdleReturn.as('idle')])
    .where(db.oneOf('id', param('ids'))),
);

const toMs = (instant: Instant | null) => (instant === null ? -Infinity : Date.parse(instant));

/** Keeps the scans of each book in their true order. */
export class ScanOrder {
  readonly #latestMs: Map<number, number>;

  constructor(latestMs: Map<number, number>) {
    this.#latestMs = latestMs;
  }

  /** A command that names no time happens now, so for it nothing need be read. */
  static async load(db: Db, commands: (Timing & { bookId?: number | undefined })[]) {
    const ids = commands.flatMap(({ bookId, scanned }) => (scanned && bookId) ?? []);
    const rows = ids.length > 0 ? await selectLatestScans(db, { ids }) : [];
    return new ScanOrder(
      new Map(rows.map(({ id, ...scans }) => [id, Math.max(...Object.values(scans).map(toMs))])),
    );
  }

  /** The time to record, or undefined where the book has been scanned since. */
  timeOf(bookId: number, { now, scanned }: Timing): Date | undefined {
    if (!scanned) return now;
    const latestMs = this.#latestMs.get(bookId) ?? -Infinity;
    const behindMs = latestMs - scanned.at.getTime();
    if (behindMs <= 0) return scanned.at;
    return behindMs <= scanned.uncertaintyMs ? new Date(latestMs) : undefined;
  }

  note(bookId: number, at: Date): void {
    this.#latestMs.set(bookId, Math.max(at.getTime(), this.#latestMs.get(bookId) ?? -Infinity));
  }
}

export const reviewOf = (
  scan: Review['scan'],
  { now, scanned }: Timing,
  bookId: number,
  memberId: number | null = null,
): Review => ({
  scan,
  book_id: bookId,
  member_id: memberId,
  scanned_at: (scanned?.at ?? now).toISOString(),
  received_at: now.toISOString(),
});

export async function fileReview(tx: Db, review: Review): Promise<{ reviewId: number }> {
  const insert = tx.insertInto('scan_reviews').values(review);
  return insert.returning('id as reviewId').executeTakeFirstOrThrow();
}

export const underReview = ({ reviewId }: { reviewId: number }): WriteResponse =>
  json({ reviewId }, 202);
