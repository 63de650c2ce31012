import { sql } from 'kysely';
import { recordActions } from '../../audit/record.ts';
import { activeLoan } from '../../catalogue/book-status.ts';
import type { Ids } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import type { Parameter } from '../../db/parameter.ts';
import { firstFrom } from '../../db/planner-hints.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import type { Instant } from '../../db/tables/core.ts';
import { futureFrom } from '../../time/future.ts';
import type { ScanTime, UnderReview } from '../commands.ts';
import type { LateScan, LatestScans } from './scan-order.ts';

// Of the `books` row in scope. Imported history is not in id order.
export const lastReturnedBy = (
  latest: Instant | Parameter<Instant>,
) => sql<Instant | null>`(select returned_at from loans
  where book_id = books.id and returned_at <= ${latest} order by returned_at desc limit 1)`;
export const lastIdleReturn = sql<Instant | null>`(select scanned_at from idle_returns
  where book_id = books.id)`;
const outSince = sql<Instant | null>`(select loaned_at from loans
  where book_id = books.id and ${firstFrom('id', activeLoan)})`;

const selectLatestScans = prepared((db, param: Params<Ids & { future: Instant }>) =>
  db
    .selectFrom('books')
    .select([
      'id',
      lastReturnedBy(param('future')).as('returned'),
      outSince.as('lent'),
      lastIdleReturn.as('idle'),
    ])
    .where(db.oneOf('id', param('ids'))),
);

/** A command that names no time happens now, so nothing is read unless one does. */
export async function findLatestScans(
  db: Db,
  ids: number[],
  commands: { now: Date; scanned?: ScanTime | undefined }[],
): Promise<LatestScans> {
  const timed = commands.findLast(({ scanned }) => scanned);
  if (!timed) return new Map();
  // What a wrong clock dated in the future says nothing about the order of scans.
  const future = futureFrom(timed.now);
  const toMs = (at: Instant | null) => (at === null || at > future ? -Infinity : Date.parse(at));
  const rows = await selectLatestScans(db, { ids, future });
  return new Map(rows.map(({ id, ...scans }) => [id, Math.max(...Object.values(scans).map(toMs))]));
}

export async function fileForReview(tx: Db, late: LateScan): Promise<UnderReview> {
  const { reason, bookId } = late;
  const { now, scanned, actorId } = late.command;
  const id = await tx.insertOne('scan_reviews', {
    scan: late.memberId === null ? 'return' : 'checkout',
    reason,
    book_id: bookId,
    member_id: late.memberId,
    scanned_at: (scanned?.at ?? now).toISOString(),
    received_at: now.toISOString(),
  });
  if (reason !== 'overtaken' && actorId !== null) {
    const details = { reason, at: scanned?.at };
    await recordActions(tx, [{ at: now, actorId, action: 'backdate-held', bookId, details }]);
  }
  return { kind: 'under-review', reviewId: id };
}
