import { sql } from 'kysely';
import type { Db } from '../../../db/db.ts';

/** The columns that say whom a refused scan was for. */
export const NO_BORROWER = { member_id: null, unknown_card: null, other_member_id: null };

/** The scans stay, since their books may be out with no loan, but no longer name this member. */
export async function forgetInRefusals(tx: Db, memberId: number) {
  const scans = tx.updateTable('refused_scans');
  for (const column of ['member_id', 'other_member_id', 'actor_id'] as const) {
    await scans.set(column, null).where(column, '=', memberId).execute();
  }
  // Their card may have been scanned before it was issued.
  const card = sql<string>`(select upper(card) from members where id = ${memberId})`;
  for (const column of ['unknown_card', 'code'] as const) {
    await scans
      .set(column, null)
      .where(sql<string>`upper(${sql.ref(column)})`, '=', card)
      .execute();
  }
}
