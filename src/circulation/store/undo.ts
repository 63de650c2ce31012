import type { Loan } from '../../../shared/api/loans.ts';
import type { Db } from '../../db/db.ts';
import type { Undone } from '../events.ts';
import { findRenewals, type Renewal, renewalsAfter } from '../loans/renewals.ts';
import { emit } from '../reactions/emit.ts';

/** Removes locked loans that were recorded by mistake, with all that hangs on them. */
export async function deleteLoans(tx: Db, loanIds: number[]): Promise<void> {
  const events = loanIds.map((loanId) => ({ kind: 'deleting' as const, loanId }));
  await emit(tx, events);
  for (const table of ['active_loans', 'renewals', 'loan_notes'] as const) {
    await tx.deleteFrom(table).where(tx.oneOf('loan_id', loanIds)).execute();
  }
  await tx.deleteFrom('loans').where(tx.oneOf('id', loanIds)).execute();
}

/** Opens an ended loan again, with any renewals that its backdated return had set aside. */
async function reopen(tx: Db, { id, bookId, returnedAt, dueOn, renewals }: Loan) {
  const later = returnedAt ? renewalsAfter(await findRenewals(tx, [id]), id, returnedAt) : [];
  await tx
    .updateTable('loans')
    .set({ returned_at: null, ended_as: null, return_channel: null })
    .set({ due_on: later.at(-1)?.dueAfter ?? dueOn, renewals: renewals + later.length })
    .where('id', '=', id)
    .execute();
  await tx.insertInto('active_loans').values({ book_id: bookId, loan_id: id }).execute();
}

type Undo = Omit<Undone, 'kind' | 'scan' | 'reopenedId'>;

/** `takenOver` is the loan that the checkout had ended. */
export async function undoCheckout(tx: Db, undo: Undo, takenOver?: Loan): Promise<void> {
  await deleteLoans(tx, [undo.loan.id]);
  if (takenOver) await reopen(tx, takenOver);
  await emit(tx, [{ kind: 'undone', scan: 'checkout', reopenedId: takenOver?.id, ...undo }]);
}

export async function undoReturn(tx: Db, undo: Undo): Promise<void> {
  await reopen(tx, undo.loan);
  await emit(tx, [{ kind: 'undone', scan: 'return', reopenedId: undo.loan.id, ...undo }]);
}

export async function undoRenewal(tx: Db, undo: Undo, last: Renewal): Promise<void> {
  const { id, renewals } = undo.loan;
  await tx.deleteFrom('renewals').where('id', '=', last.id).execute();
  const restored = { due_on: last.dueBefore, renewals: renewals - 1 };
  await tx.updateTable('loans').set(restored).where('id', '=', id).execute();
  await emit(tx, [{ kind: 'undone', scan: 'renewal', ...undo }]);
}
