import { idsOf } from '../db/by-id.ts';
import type { Db } from '../db/db.ts';
import { lock } from '../db/locks.ts';
import { Problem } from '../errors/problem.ts';
import { forgetInRefusals } from './desk/refusals/forgetting.ts';
import { clearActor, clearBorrowers, selectLoansMadeBy } from './store/history.ts';

/** Removes whatever says who had these locked, returned loans. */
export async function forgetBorrowers(tx: Db, loanIds: number[]): Promise<void> {
  for (const table of ['loan_notes', 'suspensions'] as const) {
    await tx.deleteFrom(table).where(tx.oneOf('loan_id', loanIds)).execute();
  }
  await clearBorrowers(tx, loanIds);
}

/** Removes every trace of a locked member, unless they have books. Their loans stay, unnamed. */
export async function forgetMember(tx: Db, memberId: number): Promise<void> {
  const loans = tx.selectFrom('loans').select('id').where('member_id', '=', memberId);
  if (await loans.where('returned_at', 'is', null).limit(1).executeTakeFirst()) {
    throw new Problem('MEMBER_HAS_LOANS');
  }
  const borrowed = idsOf(await loans.execute());
  const made = idsOf(await selectLoansMadeBy(tx, memberId).execute());
  // Waits out a note that is being added, which would otherwise be left behind.
  await lock(tx, { loans: [...borrowed, ...made] });
  for (const table of ['holds', 'scan_reviews'] as const) {
    await tx.deleteFrom(table).where('member_id', '=', memberId).execute();
  }
  await forgetInRefusals(tx, memberId);
  await forgetBorrowers(tx, borrowed);
  await clearActor(tx, memberId);
  await tx
    .updateTable('loan_notes')
    .set({ author_id: null })
    .where('author_id', '=', memberId)
    .execute();
}
