import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from '../../db/database.ts';
import type { Db } from '../../db/db.ts';
import { DAY_MS, MINUTE_MS } from '../../settings/days.ts';
import { revoking } from './claim.ts';
import { clearFindings, dropSome, reportOf } from './store.ts';
import { releaseUpload } from './uploads.ts';

export const UNDO_MS = 30 * DAY_MS;
const UNSTARTED_MS = 7 * DAY_MS;
/** Longer than it takes to store an upload, and than any pause of a command that is still alive. */
const GRACE_MS = 10 * MINUTE_MS;

const INTERRUPTED = {
  code: 'IMPORT_INTERRUPTED',
  detail: 'The command was cut off. Run it again to add the rest, or undo it.',
};

export async function discardImport(tx: Db, id: number) {
  await clearFindings(tx, id);
  await releaseUpload(tx, id);
  await tx.deleteFrom('imports').where('id', '=', id).execute();
}

/** Drops files that are no longer needed, imports never started, and what only an undo needed. */
export async function sweepImports({ read, transaction }: Database, now: Date) {
  const ago = (ms: number) => new Date(now.getTime() - ms).toISOString();
  const apart = async <T>(work: (tx: Db) => Promise<T>) => nextTurn(await transaction(work));
  const imports = read.selectFrom('imports').selectAll();

  const unstarted = imports.where('started_at', 'is', null);
  for (const { id } of await unstarted.where('created_at', '<', ago(UNSTARTED_MS)).execute()) {
    await apart((tx) => discardImport(tx, id));
  }

  const silent = imports
    .where('status', '=', 'running')
    .where('upload', 'is', null)
    .where((eb) => eb(eb.fn.coalesce('claimed_until', 'created_at'), '<', ago(GRACE_MS)));
  for (const row of await silent.execute()) {
    const report = JSON.stringify({ ...reportOf(row), failure: INTERRUPTED });
    const unchanged = (tx: Db) =>
      revoking(tx).where('id', '=', row.id).where('turn', '=', row.turn);
    await apart((tx) => unchanged(tx).set({ status: 'failed', report }).execute());
  }

  const old = imports
    .where('started_at', '<', ago(UNDO_MS))
    .where('status', 'not in', ['previewing', 'running', 'undoing'])
    .where('steps_done', '>', 0);
  for (const row of await old.execute()) {
    for (const table of ['import_changes', 'import_problems'] as const) {
      while (await apart((tx) => dropSome(tx, table, row.id)));
    }
    await apart(async (tx) => {
      await clearFindings(tx, row.id);
      const swept = { steps_done: 0 };
      await tx.updateTable('imports').set(swept).where('id', '=', row.id).execute();
    });
  }

  const needed = read.selectFrom('imports').select('upload').where('upload', 'is not', null);
  const spare = read
    .selectFrom('import_uploads')
    .select(['upload', 'position'])
    .where('created_at', '<', ago(GRACE_MS))
    .where('upload', 'not in', needed.$castTo<{ upload: string }>());
  for (const piece of await spare.execute()) {
    await apart((tx) =>
      tx
        .deleteFrom('import_uploads')
        .where((eb) => eb.and(piece))
        .execute(),
    );
  }
}
