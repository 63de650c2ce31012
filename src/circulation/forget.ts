import type { Db } from '../db/db.ts';
import { Problem } from '../errors/problem.ts';

/** Removes every trace of a locked member, unless they have books. Their loans stay, unnamed. */
export async function forgetBorrower(tx: Db, memberId: number): Promise<void> {
  const loans = tx.selectFrom('loans').select('id').where('member_id', '=', memberId);
  if (await loans.where('returned_at', 'is', null).limit(1).executeTakeFirst()) {
    throw new Problem('MEMBER_HAS_LOANS');
  }
  await tx.deleteFrom('holds').where('member_id', '=', memberId).execute();
  await tx.deleteFrom('scan_reviews').where('member_id', '=', memberId).execute();
  // Waits out a note that is being added, which would otherwise be left behind.
  await loans.$call(tx.locking('no key update')).execute();
  await tx.deleteFrom('loan_notes').where('loan_id', 'in', loans).execute();
  await tx
    .updateTable('loan_notes')
    .set({ author_id: null })
    .where('author_id', '=', memberId)
    .execute();
  await tx
    .updateTable('loans')
    .set({ member_id: null, suspended_until: null })
    .where('member_id', '=', memberId)
    .execute();
}

/** Takes the borrower and the notes off locked loans that were returned long ago. */
export async function forgetBorrowers(tx: Db, loanIds: number[]): Promise<void> {
  await tx.deleteFrom('loan_notes').where(tx.oneOf('loan_id', loanIds)).execute();
  await tx
    .updateTable('loans')
    .set({ member_id: null, suspended_until: null })
    .where(tx.oneOf('id', loanIds))
    .execute();
}
