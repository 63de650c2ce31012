import { sql } from 'kysely';
import { refusal } from '../../shared/errors/refusal.ts';
import type { Db } from '../db/db.ts';
import type { LifecycleSteps } from '../lifecycle/steps.ts';
import { revoking } from './state/claim.ts';
import { emptyReport } from './state/report.ts';
import { dropSomeFindings } from './state/store.ts';
import { dropSomePieces, releaseUpload } from './state/uploads.ts';

const DROPPED = refusal('IMPORT_INTERRUPTED', 'memberErased');

/** For erasing a member: what imports still hold of their details. */
async function forgetImported(tx: Db, memberId: number) {
  const { name, card, email } = await tx
    .selectFrom('members')
    .select(['name', 'card', 'email'])
    .where('id', '=', memberId)
    .executeTakeFirstOrThrow();
  await tx.deleteFrom('import_changes').where('member_id', '=', memberId).execute();
  await tx
    .updateTable('import_problems')
    .set({ value: '' })
    .where('value', '!=', sql.lit(''))
    .where('value', 'in', [name, card, email ?? card])
    .execute();

  // A file cannot be edited, so every list of people that still waits for its start goes.
  const waiting = await revoking(tx)
    .set({ status: 'failed', report: JSON.stringify({ ...emptyReport(), failure: DROPPED }) })
    .where('kind', '!=', 'catalogue')
    .where('started_at', 'is', null)
    .where('upload', 'is not', null)
    .returning(['id', 'upload'])
    .execute();
  // Every step in this one transaction, since an erasure is all or nothing.
  for (const row of waiting) {
    while ((await dropSomeFindings(tx, row.id)) || (await dropSomePieces(tx, row.upload)));
    await releaseUpload(tx, row);
  }
}

export const importSteps: LifecycleSteps = { eraseMember: forgetImported };
