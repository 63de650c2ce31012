import { rowProblem } from '../../../shared/api/import-problems.ts';
import { lendMany } from '../../circulation/loans/import.ts';
import type { Db } from '../../db/db.ts';
import { dayOf } from '../../time/days.ts';
import { type Outcome, skipped } from '../reading/importer.ts';
import type { LoanEntry } from './entry.ts';

export type Found = LoanEntry & { bookId: number; memberId: number | null };
export type Planned = Found & { outcome: Outcome };

export async function addPastLoans(tx: Db, loans: Planned[], timeZone: string) {
  const rows = loans.flatMap(({ bookId, memberId, loanedAt, returnedAt, dueOn, renewals }) =>
    loanedAt && returnedAt
      ? {
          book_id: bookId,
          member_id: memberId,
          loaned_at: loanedAt.toISOString(),
          due_on: dueOn ?? dayOf(returnedAt, timeZone),
          returned_at: returnedAt.toISOString(),
          renewals: renewals ?? 0,
        }
      : [],
  );
  if (rows.length === 0) return [];
  return (await tx.insertRows('loans', rows).returning('id').execute()).map(({ id }) => id);
}

export async function addOpenLoans(tx: Db, loans: Planned[], now: Date) {
  const open = loans.filter(({ returnedAt }) => !returnedAt);
  if (open.length === 0) return [];
  const results = await lendMany(
    tx,
    open.map(({ bookId, memberId, loanedAt = now, dueOn, renewals }) => ({
      bookId,
      memberId: memberId ?? 0,
      loanedAt,
      dueOn,
      renewals,
    })),
    now,
  );
  return open.flatMap(({ row, outcome }, index) => {
    const result = results[index] ?? 'INTERNAL_ERROR';
    if (typeof result === 'number') return result;
    Object.assign(outcome, skipped(row, rowProblem('LOAN_REFUSED', result)));
    return [];
  });
}
