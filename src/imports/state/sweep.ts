import type { Database } from '../../db/database.ts';
import { DAY_MS, MINUTE_MS } from '../../time/days.ts';
import { afterGap, repeatWithGaps } from './claim.ts';
import { discardSome, UNDO_MS } from './stages.ts';
import { DISCARDED, dropSome, dropSomeFindings } from './store.ts';
import { dropReleased } from './uploads.ts';

const UNSTARTED_MS = 7 * DAY_MS;
/** Longer than it takes to store an upload. */
const GRACE_MS = 10 * MINUTE_MS;

/** Drops files that are no longer needed, imports never started, and what only an undo needed. */
export async function sweepImports(database: Database, now: Date) {
  const { read } = database;
  const ago = (ms: number) => new Date(now.getTime() - ms).toISOString();
  const imports = read.selectFrom('imports').selectAll();

  const unwanted = imports.where((eb) =>
    eb.or([
      eb('options', '=', DISCARDED),
      eb('started_at', 'is', null).and('created_at', '<', ago(UNSTARTED_MS)),
    ]),
  );
  for (const { id } of await unwanted.execute()) {
    await repeatWithGaps(database, (tx) => discardSome(tx, id));
  }

  const old = imports
    .where('started_at', '<', ago(UNDO_MS))
    .where('status', 'not in', ['previewing', 'running', 'undoing'])
    .where('steps_done', '>', 0);
  for (const row of await old.execute()) {
    await repeatWithGaps(database, (tx) => dropSome(tx, 'import_changes', row.id));
    await repeatWithGaps(database, (tx) => dropSomeFindings(tx, row.id));
    await afterGap(database, (tx) =>
      tx.updateTable('imports').set({ steps_done: 0 }).where('id', '=', row.id).execute(),
    );
  }

  const uploads = read.selectFrom('import_uploads').select('upload').distinct();
  const stored = await uploads.where('created_at', '<', ago(GRACE_MS)).execute();
  for (const { upload } of stored) await dropReleased(database, upload);
}
