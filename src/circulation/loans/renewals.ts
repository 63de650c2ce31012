import { preparedForIds } from '../../db/by-id.ts';
import type { Day, Instant } from '../../db/tables/core.ts';

export interface Renewal {
  id: number;
  loanId: number;
  renewedAt: Instant;
  dueBefore: Day;
  dueAfter: Day;
}

/** The oldest of each loan first. */
export const findRenewals = preparedForIds<Renewal>((db, ids) =>
  db
    .selectFrom('renewals')
    .select(['id', 'loan_id as loanId', 'renewed_at as renewedAt'])
    .select(['due_before as dueBefore', 'due_after as dueAfter'])
    .where(db.oneOf('loan_id', ids))
    .orderBy('loan_id')
    .orderBy('id'),
);

/** Those that were made when the copy was really back already, and so do not count. */
export const renewalsAfter = (renewals: readonly Renewal[], loanId: number, returnedAt: Instant) =>
  renewals.filter((renewal) => renewal.loanId === loanId && renewal.renewedAt > returnedAt);
