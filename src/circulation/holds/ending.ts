import { idsOf } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { findOpenHolds } from './hold.ts';
import { offerCopies, serveFromShelves } from './queue.ts';

/** Ends those of the locked holds that are open. Their copies pass to the next in line. */
export async function endHolds(
  tx: Db,
  ids: number[],
  status: 'cancelled' | 'expired',
  now: Date,
  cancelledBy: 'member' | 'staff' | null = null,
) {
  if (ids.length === 0) return 0;
  const ended = await tx
    .updateTable('holds')
    .set({ status, ended_at: now.toISOString(), cancelled_by: cancelledBy })
    .where(tx.oneOf('id', ids))
    .where('ended_at', 'is', null)
    .returning('book_id')
    .execute();
  const freed = ended.flatMap(({ book_id }) => book_id ?? []).sort((a, b) => a - b);
  await offerCopies(tx, freed, now);
  return ended.length;
}

/** For members who leave, and who are locked. */
export async function cancelHoldsOf(tx: Db, memberIds: number[], now: Date): Promise<void> {
  const ids = idsOf(await findOpenHolds(tx, memberIds));
  await lock(tx, { holds: ids });
  await endHolds(tx, ids, 'cancelled', now);
}

/**
 * Makes one queue of several, in the order of placing, once the copies have moved. A member who
 * was in more than one keeps a ready hold, or else their earliest.
 */
export async function mergeHolds(tx: Db, fromTitleIds: number[], toTitleId: number, now: Date) {
  const open = await tx
    .selectFrom('holds')
    .select(['id', 'member_id', 'book_id'])
    .where(tx.oneOf('title_id', [toTitleId, ...fromTitleIds]))
    .where('ended_at', 'is', null)
    .orderBy('status')
    .orderBy('id')
    .execute();
  const seen = new Set<number>();
  const spare = open.filter(({ member_id }) => seen.has(member_id) || !seen.add(member_id));

  await tx
    .updateTable('holds')
    .set({ status: 'cancelled', ended_at: now.toISOString() })
    .where(tx.oneOf('id', idsOf(spare)))
    .execute();
  await tx
    .updateTable('holds')
    .set({ title_id: toTitleId })
    .where(tx.oneOf('title_id', fromTitleIds))
    .execute();
  const freed = spare.flatMap(({ book_id }) => book_id ?? []);
  await offerCopies(tx, freed, now);
  await serveFromShelves(tx, [toTitleId], now);
}
