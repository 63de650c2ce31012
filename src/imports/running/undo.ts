import { lockAdditions } from '../../codes/generation.ts';
import type { Db } from '../../db/db.ts';
import { holdsRowLocks } from '../../db/locks.ts';
import { removeUnused, revertCatalogueEdits } from '../catalogue/undo.ts';
import { removeUntouchedLoans } from '../loans/undo.ts';
import { removeUnusedMembers, revertMemberEdits } from '../members/undo.ts';
import { type Change, latestChange } from '../state/changes.ts';
import { reportOf } from '../state/store.ts';
import type { Job } from './run.ts';

/** Gives the number of rows that stay, because they have been used or edited since. */
function takeBack(tx: Db, change: Change, { row, clock, lifecycle }: Job): Promise<number> {
  const now = clock();
  if ('edited' in change) {
    const { edited, edits } = change;
    return edited === 'members'
      ? revertMemberEdits(tx, lifecycle, edits, now)
      : revertCatalogueEdits(tx, edited, edits);
  }
  if (change.added === 'catalogue') return removeUnused(tx, change.titleIds, change.bookIds);
  return change.added === 'loans'
    ? removeUntouchedLoans(tx, change.ids, row.started_at ?? '')
    : removeUnusedMembers(tx, lifecycle, change.ids, now);
}

/** Last change first, each removed as it is taken back, so an undo that is cut off can go on. */
export async function undoImport(job: Job) {
  const { db, claim, row, onStep } = job;
  const report = reportOf(row);
  const changes = db.selectFrom('import_changes').where('import_id', '=', claim.id);
  const counted = changes.select((eb) => eb.fn.countAll<number>().as('count'));
  let { count: left } = await counted.executeTakeFirstOrThrow();
  const share = (1 - report.progress) / left;
  while (left > 0) {
    await claim.step(async (tx, hasTime) => {
      await lockAdditions(tx);
      do {
        const { ids, change } = await latestChange(tx, claim.id);
        if (change) report.counts.kept += await takeBack(tx, change, job);
        await tx.deleteFrom('import_changes').where(tx.oneOf('id', ids)).execute();
        left = change ? left - ids.length : 0;
      } while (left > 0 && !holdsRowLocks(tx) && hasTime());
      report.progress = 1 - left * share;
      return { report: JSON.stringify(report) };
    });
    onStep(report);
  }
  await claim.step(async () => ({
    status: 'undone',
    report: JSON.stringify({ ...report, progress: 1 }),
  }));
}
