import { sql } from 'kysely';
import type { Db } from '../db/db.ts';
import type { Day } from '../db/tables/core.ts';

const lastDay = (condition: string) =>
  sql<Day | null>`(select max(last_day) from suspensions
    where ${sql.raw(condition)} and lifted_at is null)`;

/** Until when the `members` row in scope may not borrow. It may lie in the past. */
export const memberSuspendedUntil = lastDay('member_id = members.id');

/** What the late return of the `loans` row in scope cost its borrower. */
export const loanSuspendedUntil = lastDay('loan_id = loans.id');

/** The rows stay, as a record of what was lifted and when. */
export async function liftSuspensions(tx: Db, memberId: number, now: Date): Promise<void> {
  await tx
    .updateTable('suspensions')
    .set({ lifted_at: now.toISOString() })
    .where('member_id', '=', memberId)
    .where('lifted_at', 'is', null)
    .execute();
}
