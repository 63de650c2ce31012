import type { Db } from '../../db/db.ts';
import { lockCopies } from '../copies.ts';
import { BACK_IN_QUEUE } from '../holds/queue.ts';

/**
 * A hold that a loan fulfilled waits again in its old place, unless its member has left, or has a
 * newer hold on the title or, after a merge, an older one that is open.
 */
async function reopenHolds(tx: Db, loanIds: number[]) {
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

/** Keeps out returns and renewals, which lock the book, and notes, which lock only the loan. */
export async function lockLoans(tx: Db, ids: number[]): Promise<void> {
  const loans = tx.selectFrom('loans').select('book_id').where(tx.oneOf('id', ids)).orderBy('id');
  const bookIds = (await loans.execute()).map(({ book_id }) => book_id);
  await lockCopies(tx, bookIds);
  await loans.$call(tx.locking('no key update')).execute();
}

/** Removes loans that were recorded by mistake, with all that hangs on them. */
export async function deleteLoans(tx: Db, loanIds: number[]): Promise<void> {
  await lockLoans(tx, loanIds);
  await reopenHolds(tx, loanIds);
  for (const table of ['active_loans', 'renewals', 'loan_notes'] as const) {
    await tx.deleteFrom(table).where(tx.oneOf('loan_id', loanIds)).execute();
  }
  await tx.deleteFrom('loans').where(tx.oneOf('id', loanIds)).execute();
}
