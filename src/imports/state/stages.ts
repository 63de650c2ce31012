import type { Updateable } from 'kysely';
import type { ImportOptions } from '../../../shared/api/imports.ts';
import type { ReasonOf } from '../../../shared/errors/refusal.ts';
import type { Db } from '../../db/db.ts';
import type { Tables } from '../../db/tables/index.ts';
import { invalid, problem } from '../../errors/problem.ts';
import { DAY_MS } from '../../time/days.ts';
import { revoking } from './claim.ts';
import { emptyReport, withoutExamples } from './report.ts';
import { DISCARDED, dropSomeFindings, type ImportRow, reportOf } from './store.ts';
import { dropSomePieces, releaseUpload } from './uploads.ts';

export const UNDO_MS = 30 * DAY_MS;

function requireThat(isAllowed: boolean, reason: ReasonOf<'IMPORT_STATUS_WRONG'>) {
  if (!isAllowed) throw problem('IMPORT_STATUS_WRONG', reason);
}

const move = (tx: Db, { id }: ImportRow, columns: Updateable<Tables['imports']>) =>
  revoking(tx).set(columns).where('id', '=', id).returningAll().executeTakeFirstOrThrow();

export function changeOptions(tx: Db, row: ImportRow, options: ImportOptions) {
  requireThat(row.started_at === null, 'started');
  requireThat(row.upload !== null, 'fileGone');
  const report = JSON.stringify(emptyReport());
  return move(tx, row, { status: 'previewing', options: JSON.stringify(options), report });
}

export async function startImport(tx: Db, row: ImportRow, retire: number[], now: Date) {
  requireThat(row.status === 'ready', 'notReady');
  const { numUpdatedRows } = await tx
    .updateTable('import_absentees')
    .set({ retire_asked_at: now.toISOString() })
    .where('import_id', '=', row.id)
    .where(tx.oneOf('member_id', retire))
    .executeTakeFirstOrThrow();
  if (Number(numUpdatedRows) < new Set(retire).size) {
    throw invalid('retire', 'notAbsent');
  }
  const { layout } = withoutExamples(reportOf(row));
  const report = JSON.stringify({ ...emptyReport(), layout });
  return move(tx, row, { status: 'running', started_at: now.toISOString(), report });
}

export async function startUndo(tx: Db, row: ImportRow, now: Date) {
  const { started_at, status } = row;
  const isUndoable = started_at !== null && ['running', 'done', 'failed'].includes(status);
  requireThat(isUndoable, 'nothingToUndo');
  const age = now.getTime() - Date.parse(started_at ?? '');
  requireThat(age < UNDO_MS, 'tooOld');
  const report = JSON.stringify({ ...reportOf(row), progress: 0, failure: null });
  await releaseUpload(tx, row);
  return move(tx, row, { status: 'undoing', report });
}

export function discard(tx: Db, row: ImportRow) {
  requireThat(row.started_at === null, 'started');
  return discardSome(tx, row.id);
}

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
