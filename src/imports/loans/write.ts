import { rowProblem } from '../../../shared/api/import-problems.ts';
import { importOpenLoans, lockForImport } from '../../circulation/loans/import.ts';
import { addPastLoans } from '../../circulation/store/history.ts';
import type { Db } from '../../db/db.ts';
import { dayOf } from '../../time/days.ts';
import { type Outcome, skipped } from '../reading/importer.ts';
import type { LoanEntry } from './entry.ts';

export type Found = LoanEntry & { bookId: number; memberId: number | null };
export type Planned = Found & { outcome: Outcome };

/** Gives the ids of the loans that were added, and notes any refusal in its row's outcome. */
export async function writeLoans(tx: Db, loans: Planned[], timeZone: string, now: Date) {
  await lockForImport(tx, loans);
  const past = loans.flatMap(({ loanedAt, returnedAt, dueOn, ...loan }) =>
    loanedAt && returnedAt
      ? { ...loan, loanedAt, returnedAt, dueOn: dueOn ?? dayOf(returnedAt, timeZone) }
      : [],
  );
  const ids = await addPastLoans(tx, past);
  const open = loans.flatMap(({ returnedAt, memberId, loanedAt = now, ...loan }) =>
    returnedAt || memberId === null ? [] : { ...loan, memberId, loanedAt },
  );
  const results = await importOpenLoans(tx, open, now);
  for (const [index, { row, outcome }] of open.entries()) {
    const result = results[index];
    if (result?.kind === 'lent') ids.push(result.loanId);
    if (result?.kind === 'refused')
      Object.assign(outcome, skipped(row, rowProblem('LOAN_REFUSED', result.refusal.code)));
  }
  return ids;
}
