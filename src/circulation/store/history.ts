import { sql } from 'kysely';
import type { Db } from '../../db/db.ts';
import { forPartialIndex } from '../../db/planner-hints.ts';
import type { LoanEnding } from '../../db/tables/circulation.ts';
import type { Day } from '../../db/tables/core.ts';

export interface PastLoan {
  bookId: number;
  memberId: number | null;
  loanedAt: Date;
  returnedAt: Date;
  endedAs?: LoanEnding | undefined;
  foundAt?: Date | undefined;
  dueOn: Day;
  renewals?: number | undefined;
  grade?: string | null;
  group?: string | null;
}

/** Adds loans that ended long ago, which no rule looks at and nothing reacts to. */
export async function addPastLoans(tx: Db, loans: PastLoan[]): Promise<number[]> {
  if (loans.length === 0) return [];
  const rows = loans.map((loan) => ({
    book_id: loan.bookId,
    member_id: loan.memberId,
    loaned_at: loan.loanedAt.toISOString(),
    due_on: loan.dueOn,
    returned_at: loan.returnedAt.toISOString(),
    ended_as: loan.endedAs ?? null,
    found_at: loan.foundAt?.toISOString() ?? null,
    renewals: loan.renewals ?? 0,
    borrower_grade: loan.grade ?? null,
    borrower_group: loan.group ?? null,
    channel: 'import' as const,
  }));
  return (await tx.insertRows('loans', rows).returning('id').execute()).map(({ id }) => id);
}

/** Takes the borrower off locked, returned loans, also as the one who made them. */
export async function clearBorrowers(tx: Db, loanIds: number[]): Promise<void> {
  await tx
    .updateTable('loans')
    .set({ member_id: null, actor_id: sql`nullif(actor_id, member_id)` })
    .where(tx.oneOf('id', loanIds))
    .execute();
}

/** The loans that a member made at the desk or a kiosk. */
export const selectLoansMadeBy = (db: Db, actorId: number) =>
  db
    .selectFrom('loans')
    .select('id')
    .where('actor_id', '=', actorId)
    .where('channel', '!=', forPartialIndex('self-service'));

/** Those loans must be locked. */
export async function clearActor(tx: Db, actorId: number): Promise<void> {
  const made = selectLoansMadeBy(tx, actorId);
  await tx.updateTable('loans').set({ actor_id: null }).where('id', 'in', made).execute();
}
