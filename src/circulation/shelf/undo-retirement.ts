import { idsOf } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import type { Instant } from '../../db/tables/core.ts';
import { Problem } from '../../errors/problem.ts';
import { selectHolds } from '../holds/hold.ts';
import { findHoldObstacles } from '../holds/placing.ts';
import { BACK_IN_QUEUE, serveFromShelves } from '../holds/queue.ts';
import { findKeptCopy } from './undo-cancel.ts';

/** Not if the member has meanwhile been given the book, or another hold on it. */
async function isStillWanted(tx: Db, memberId: number, titleId: number, now: Date) {
  try {
    await findHoldObstacles(tx, { memberId, titleId, now });
    return true;
  } catch (error) {
    if (error instanceof Problem) return false;
    throw error;
  }
}

/**
 * Gives the holds that a retirement cancelled their places again. One that was ready gets its copy
 * back, unless that has passed to someone else, who may have been told.
 */
export async function reopenHoldsOf(tx: Db, memberIds: number[], retiredAt: Instant, now: Date) {
  const cancelled = selectHolds(tx)
    .where(tx.oneOf('member_id', memberIds))
    .where('holds.status', '=', 'cancelled')
    .where('cancelled_by', 'is', null)
    .where('holds.ended_at', '=', retiredAt)
    .orderBy('holds.id');
  const locks = { holds: idsOf(await cancelled.execute()), allCopies: true };
  const holds = await lock(tx, locks, () => cancelled.execute());
  const titleIds = [];
  for (const hold of holds) {
    if (!(await isStillWanted(tx, hold.memberId, hold.titleId, now))) continue;
    const isCopyFree = (await findKeptCopy(tx, hold, now))?.holdId === null;
    await tx
      .updateTable('holds')
      .set({ ...(isCopyFree ? { status: 'ready' } : BACK_IN_QUEUE), ended_at: null })
      .where('id', '=', hold.id)
      .execute();
    titleIds.push(hold.titleId);
  }
  await serveFromShelves(tx, titleIds, now);
  return { holdsReopened: titleIds.length, holdsNotReopened: holds.length - titleIds.length };
}
