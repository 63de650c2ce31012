import type { Db } from '../../db/db.ts';
import type { Lent, LoanEvent, Undone } from '../events.ts';
import {
  BACK_IN_QUEUE,
  offerCopies,
  releaseCopies,
  saveSetAside,
  serveFromShelves,
} from '../holds/queue.ts';

/** Fulfils the borrower's own hold, and displaces another member's. */
async function afterLend(tx: Db, { command: { now }, loanId, copy, hold, at }: Lent) {
  if (hold) {
    await tx
      .updateTable('holds')
      .set({ status: 'fulfilled', ended_at: at.toISOString(), loan_id: loanId })
      .where('id', '=', hold.id)
      .execute();
  }
  if (copy.holdId !== null && copy.holdId !== hold?.id) await releaseCopies(tx, [copy.id], now);
  if (hold?.bookId && hold.bookId !== copy.id) await offerCopies(tx, [hold.bookId], now);
}

async function afterUndo(tx: Db, { command: { now }, scan, loan, wasOnHoldShelf }: Undone) {
  if (scan === 'return') await releaseCopies(tx, [loan.bookId], now);
  if (scan !== 'checkout') return;
  if (wasOnHoldShelf) await offerCopies(tx, [loan.bookId], now);
  await serveFromShelves(tx, [loan.titleId], now);
}

/**
 * A hold that a loan fulfilled waits again in its old place, unless its member has left, or has a
 * newer hold on the title or, after a merge, an older one that is open.
 */
async function reopenFulfilled(tx: Db, loanIds: number[]) {
  const fulfilled = tx.updateTable('holds').where(tx.oneOf('loan_id', loanIds));
  await fulfilled
    .set({ ...BACK_IN_QUEUE, ended_at: null, loan_id: null })
    .where(({ eb, and, not, exists, ref, selectFrom }) => {
      const member = selectFrom('members').whereRef('members.id', '=', 'holds.member_id');
      const others = selectFrom('holds as other')
        .select('other.id')
        .whereRef('other.member_id', '=', 'holds.member_id')
        .whereRef('other.title_id', '=', 'holds.title_id')
        .where((of) => of('other.id', '>', ref('holds.id')).or('other.ended_at', 'is', null));
      return and([eb(member.select('retired_at'), 'is', null), not(exists(others))]);
    })
    .execute();
  await fulfilled.set({ loan_id: null }).execute();
}

export async function updateHolds(tx: Db, events: readonly LoanEvent[]): Promise<void> {
  const setAside = [];
  const deleted = [];
  for (const event of events) {
    if (event.kind === 'lent' && (event.hold || event.copy.holdId !== null))
      await afterLend(tx, event);
    else if (event.kind === 'undone') await afterUndo(tx, event);
    else if (event.kind === 'deleting') deleted.push(event.loanId);
    else if ('setAside' in event && event.setAside) setAside.push(event.setAside);
  }
  await saveSetAside(tx, setAside);
  if (deleted.length > 0) await reopenFulfilled(tx, deleted);
}
