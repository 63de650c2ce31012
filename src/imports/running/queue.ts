import { refusal } from '../../../shared/errors/refusal.ts';
import type { Database } from '../../db/database.ts';
import { busyReason } from '../../errors/busy.ts';
import { Problem } from '../../errors/problem.ts';
import type { Lifecycle } from '../../lifecycle/steps.ts';
import { type Claim, ClaimLost, nextWaiting, takeClaim } from '../state/claim.ts';
import { getImport, type ImportRow, reportOf } from '../state/store.ts';
import { dropReleased, releaseUpload, uploadSource } from '../state/uploads.ts';
import { type Job, previewImport, runImport } from './run.ts';
import { undoImport } from './undo.ts';

const UNEXPECTED = refusal('INTERNAL_ERROR', 'import');

export async function markFailed(claim: Claim, error: unknown) {
  const failure = error instanceof Problem ? error.refusal : UNEXPECTED;
  await claim.step(async (tx) => {
    const row = await getImport(tx, claim.id);
    // Until it is started, other options may yet make the file readable.
    if (row.started_at) await releaseUpload(tx, row);
    return { status: 'failed', report: JSON.stringify({ ...reportOf(row), failure }) };
  });
}

async function advance(job: Job) {
  const { db, row } = job;
  if (row.status === 'undoing') return undoImport(job);
  if (!row.upload) return;
  const source = await uploadSource(db, row.upload);
  if (row.status === 'previewing') return previewImport(job, source);
  if (row.status !== 'running') return;
  const asked = await db
    .selectFrom('import_absentees')
    .select('member_id')
    .where('import_id', '=', row.id)
    .where('retire_asked_at', 'is not', null)
    .execute();
  const retiring = new Set(asked.map(({ member_id }) => member_id));
  return runImport(job, source, (id) => retiring.has(id));
}

/** Takes each waiting import to its next stage, until none is left or another process has one. */
export async function workOffImports(
  database: Database,
  lifecycle: Lifecycle,
  clock: () => Date,
  stop: AbortSignal,
) {
  const db = database.read;
  const onStep = () => stop.throwIfAborted();
  while (!stop.aborted) {
    const claim = await takeClaim(database, clock, nextWaiting);
    if (!claim) return;
    let row: ImportRow | undefined;
    try {
      row = await getImport(db, claim.id);
      await advance({ db, claim, row, lifecycle, clock, onStep });
    } catch (error) {
      if (error instanceof ClaimLost || stop.aborted) continue;
      // A database that is busy or away is no fault of the import, which waits for the next turn.
      if (busyReason(error)) throw error;
      // An import that was cancelled meanwhile has nothing left to mark.
      await markFailed(claim, error).catch((lost) => {
        if (!(lost instanceof ClaimLost)) throw lost;
      });
      if (!(error instanceof Problem)) throw error;
    } finally {
      await claim.release();
      if (row?.upload) await dropReleased(database, row.upload);
    }
  }
}
