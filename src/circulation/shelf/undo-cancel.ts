import type { Hold } from '../../../shared/api/holds.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { orRefuse, Problem, problem } from '../../errors/problem.ts';
import { dayOf } from '../../time/days.ts';
import { getBorrower } from '../borrowers.ts';
import { findCopies } from '../copies.ts';
import { getHold, selectHolds } from '../holds/hold.ts';
import { findHoldObstacles } from '../holds/placing.ts';
import { BACK_IN_QUEUE, serveFromShelves } from '../holds/queue.ts';
import { mayHave } from '../holds/queue-rules.ts';
import { readPolicy } from '../rules/policy.ts';
import { whyCancellationStands } from './undo-rules.ts';

/** A member who is blocked, or whose title has no copy, would have kept their place. */
const IN_THE_WAY = ['MEMBER_RETIRED', 'HOLD_LIMIT_REACHED'] as const;

/** The copy that was kept for the hold, if it is still in and has passed to nobody further ahead. */
export async function findKeptCopy(tx: Db, hold: Hold, now: Date) {
  const { id, titleId, memberId, bookId, expiresOn } = hold;
  if (bookId === null || expiresOn === null) return undefined;
  const copy = (await findCopies(tx, [bookId])).get(bookId);
  if (copy?.titleId !== titleId || copy.state !== 'circulating') return undefined;
  if (copy.loanId !== null || (copy.holdId !== null && copy.holdId < id)) return undefined;
  const policy = await readPolicy(tx);
  const waiter = { ...(await getBorrower(tx, memberId)), id, titleId, memberId };
  const isInTime = dayOf(now, policy.settings.timeZone) <= expiresOn;
  return isInTime && mayHave(policy, waiter, copy, now) ? copy : undefined;
}

/** Gives a member who has just cancelled a hold its place again, and if possible its copy. */
export async function undoOwnCancellation(tx: Db, id: number, memberId: number, now: Date) {
  const own = selectHolds(tx)
    .select('cancelled_by as cancelledBy')
    .where('holds.id', '=', id)
    .where('member_id', '=', memberId);
  const locks = { members: [memberId], holds: [id], allCopies: true };
  const hold = orRefuse(await lock(tx, locks, () => own.executeTakeFirst()), 'HOLD_NOT_FOUND');
  const reason = whyCancellationStands(hold, now);
  if (reason) throw problem('CANNOT_UNDO', reason);
  const obstacles = await findHoldObstacles(tx, { memberId, titleId: hold.titleId, now });
  const obstacle = IN_THE_WAY.find((code) => obstacles.includes(code));
  if (obstacle) throw new Problem(obstacle);

  const copy = await findKeptCopy(tx, hold, now);
  const holds = tx.updateTable('holds');
  if (copy?.holdId) await holds.set(BACK_IN_QUEUE).where('id', '=', copy.holdId).execute();
  await holds
    .set({ ...(copy ? { status: 'ready' } : BACK_IN_QUEUE), ended_at: null, cancelled_by: null })
    .where('id', '=', id)
    .execute();
  await serveFromShelves(tx, [hold.titleId], now);
  return getHold(tx, id);
}
