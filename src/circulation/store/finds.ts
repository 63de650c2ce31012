import { idsOf } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { findLostLoans, timeOfFind } from '../loans/loan.ts';

/** Notes on the loans on which these locked copies were lost that they have turned up. */
export async function saveFinds(tx: Db, seenAt: ReadonlyMap<number, Date>): Promise<void> {
  const lost = await findLostLoans(tx, [...seenAt.keys()]);
  if (lost.length === 0) return;
  await lock(tx, { loans: idsOf(lost) });
  for (const loan of lost) {
    const at = seenAt.get(loan.bookId);
    const update = tx.updateTable('loans').where('id', '=', loan.id);
    if (at) await update.set({ found_at: timeOfFind(loan, at) }).execute();
  }
}
