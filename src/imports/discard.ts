import type { Db } from '../db/db.ts';
import { revoking } from './claim.ts';
import { DISCARDED, dropSomeFindings } from './store.ts';
import { dropSomePieces } from './uploads.ts';

/**
 * Hides an import from callers and drops one step's worth of it, which is all of an ordinary one.
 * True where more is left, for another call or the sweep.
 */
export async function discardSome(tx: Db, id: number) {
  const row = await revoking(tx)
    .set({ status: 'failed', options: DISCARDED, report: '' })
    .where('id', '=', id)
    .returning('upload')
    .executeTakeFirst();
  if (!row) return false;
  if ((await dropSomeFindings(tx, id)) || (await dropSomePieces(tx, row.upload))) return true;
  await tx.deleteFrom('imports').where('id', '=', id).execute();
  return false;
}
