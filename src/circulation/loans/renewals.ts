import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import type { Day, Instant } from '../../db/tables/core.ts';
import type { Ids } from '../by-id.ts';

export interface Renewal {
  id: number;
  loanId: number;
  renewedAt: Instant;
  dueBefore: Day;
  dueAfter: Day;
}

const selectRenewals = prepared((db, param: Params<Ids>) =>
  db
    .selectFrom('renewals')
    .select(['id', 'loan_id as loanId', 'renewed_at as renewedAt'])
    .select(['due_before as dueBefore', 'due_after as dueAfter'])
    .where(db.oneOf('loan_id', param('ids')))
    .orderBy('loan_id')
    .orderBy('id'),
);

/** The oldest of each loan first. */
export const findRenewals = (db: Db, ids: number[]): Promise<Renewal[]> =>
  selectRenewals(db, { ids });

/** Those that were made when the copy was really back already, and so do not count. */
export const renewalsAfter = (renewals: readonly Renewal[], loanId: number, returnedAt: Instant) =>
  renewals.filter((renewal) => renewal.loanId === loanId && renewal.renewedAt > returnedAt);
