import type { Db } from '../../db/db.ts';
import type { LoanEvent } from '../events.ts';

/** A late return earns a suspension, which goes again if that return or its loan is undone. */
export async function updateSuspensions(tx: Db, events: readonly LoanEvent[]): Promise<void> {
  const earned = [];
  const voided = [];
  for (const event of events) {
    if (event.kind === 'deleting') voided.push(event.loanId);
    else if (event.kind === 'undone' && event.reopenedId) voided.push(event.reopenedId);
    else if ((event.kind === 'returned' || event.kind === 'lost') && event.loan) {
      const { id: loan_id, memberId: member_id, suspendedUntil: last_day } = event.loan;
      if (member_id !== null && last_day !== null) earned.push({ member_id, loan_id, last_day });
    }
  }
  if (earned.length > 0) await tx.insertRows('suspensions', earned).execute();
  if (voided.length > 0)
    await tx.deleteFrom('suspensions').where(tx.oneOf('loan_id', voided)).execute();
}
