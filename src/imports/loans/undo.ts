import { lockLoans } from '../../circulation/loans/import.ts';
import { deleteLoans } from '../../circulation/store/undo.ts';
import type { Db } from '../../db/db.ts';

/** Keeps a loan that has been returned, renewed or written on since `startedAt`. */
export async function removeUntouchedLoans(tx: Db, ids: number[], startedAt: string) {
  await lockLoans(tx, ids);
  const found = await tx
    .selectFrom('loans')
    .where(tx.oneOf('loans.id', ids))
    .select(['id', 'returned_at'])
    .select((eb) => [
      eb
        .selectFrom('renewals')
        .select('id')
        .whereRef('loan_id', '=', 'loans.id')
        .limit(1)
        .as('renewal'),
      eb
        .selectFrom('loan_notes')
        .select('id')
        .whereRef('loan_id', '=', 'loans.id')
        .limit(1)
        .as('note'),
    ])
    .execute();
  const untouched = found.filter(
    ({ returned_at, renewal, note }) => !renewal && !note && (returned_at ?? '') < startedAt,
  );
  await deleteLoans(
    tx,
    untouched.map(({ id }) => id),
  );
  return found.length - untouched.length;
}
