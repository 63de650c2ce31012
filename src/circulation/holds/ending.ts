import type { Db } from '../../db/db.ts';
import { lockTitles } from '../locks.ts';
import { selectOpenHolds, titlesOfHolds } from './hold.ts';
import { offerCopies, requeue, serveFromShelves } from './queue.ts';

/** Locks the titles of these holds, and again where a merge has moved one while this waited. */
export async function lockQueuesOf(tx: Db, holdIds: number[]): Promise<void> {
  if (holdIds.length === 0) return;
  const locked = new Set(await titlesOfHolds(tx, holdIds));
  await lockTitles(tx, { ids: [...locked] });
  const hasMoved = (await titlesOfHolds(tx, holdIds)).some((id) => !locked.has(id));
  if (hasMoved) await lockQueuesOf(tx, holdIds);
}

/** Ends those of the locked holds that are open. Their copies pass to the next in line. */
export async function endHolds(tx: Db, ids: number[], status: 'cancelled' | 'expired', now: Date) {
  if (ids.length === 0) return 0;
  const ended = await tx
    .updateTable('holds')
    .set({ status, ended_at: now.toISOString() })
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
  const ids = (await selectOpenHolds(tx, { memberIds })).map(({ id }) => id);
  await lockQueuesOf(tx, ids);
  await endHolds(tx, ids, 'cancelled', now);
}

/** For titles that are deleted: their holds go with them, ended ones too. */
export async function cancelHoldsOn(tx: Db, titleIds: number[]): Promise<void> {
  await lockTitles(tx, { ids: titleIds });
  await tx.deleteFrom('holds').where(tx.oneOf('title_id', titleIds)).execute();
}

/** For copies that leave their title or the collection: their holds wait for another. */
export async function releaseBooks(tx: Db, bookIds: number[], now: Date): Promise<void> {
  await serveFromShelves(tx, await requeue(tx, bookIds), now);
}

/**
 * Makes one queue of several, in the order of placing, once the copies have moved. A member who
 * was in more than one keeps a ready hold, or else their earliest.
 */
export async function mergeHolds(tx: Db, fromTitleIds: number[], toTitleId: number, now: Date) {
  const titleIds = [toTitleId, ...fromTitleIds];
  await lockTitles(tx, { ids: titleIds });
  const open = await tx
    .selectFrom('holds')
    .select(['id', 'member_id', 'book_id'])
    .where(tx.oneOf('title_id', titleIds))
    .where('ended_at', 'is', null)
    .orderBy('status')
    .orderBy('id')
    .execute();
  const seen = new Set<number>();
  const spare = open.filter(({ member_id }) => seen.has(member_id) || !seen.add(member_id));
  const spareIds = spare.map(({ id }) => id);
  await tx
    .updateTable('holds')
    .set({ status: 'cancelled', ended_at: now.toISOString() })
    .where(tx.oneOf('id', spareIds))
    .execute();
  await tx
    .updateTable('holds')
    .set({ title_id: toTitleId })
    .where(tx.oneOf('title_id', fromTitleIds))
    .execute();
  await offerCopies(
    tx,
    spare.flatMap(({ book_id }) => book_id ?? []),
    now,
  );
  await serveFromShelves(tx, [toTitleId], now);
}
