import type { Db } from '../db/db.ts';
import type { Api } from '../http/api.ts';
import { assertUnchanged } from '../http/editing.ts';
import { importReadRoutes } from './read-routes.ts';
import { importInBackground } from './running/background.ts';
import { changeOptions, discard, startImport, startUndo } from './state/stages.ts';
import { addImport, type ImportRow, lockImport, showImport } from './state/store.ts';
import { storeUpload } from './state/uploads.ts';

export function importRoutes(api: Api) {
  const background = importInBackground(api.services);
  importReadRoutes(api);

  /** The woken task waits for this lock, and so sees what the transaction commits. */
  async function handOver(tx: Db, change: () => Promise<ImportRow>) {
    await tx.lockName('imports');
    const row = await change();
    background.wake();
    return showImport(row);
  }

  const advance = async (tx: Db, id: number, change: (row: ImportRow) => Promise<ImportRow>) => ({
    value: await handOver(tx, async () => change(await lockImport(tx, id))),
    subjects: [],
  });

  api.write(
    'POST /imports',
    async (tx, call, upload: string) => {
      const { kind, name = '', encoding } = call.query;
      const file = { kind, file_name: name, upload };
      const shown = await handOver(tx, () => addImport(tx, file, { encoding }, call.now));
      return { id: shown.id, location: `/imports/${shown.id}`, show: () => shown, subjects: [] };
    },
    async ({ body, query, now }) => {
      const { refuseUnreadable } = await import('../files/first-look.ts');
      await refuseUnreadable(body, query.encoding);
      return storeUpload(api.services.database, body, now);
    },
  );

  api.write('PUT /imports/:id/options', (tx, { params, body }) =>
    advance(tx, params.id, (row) => changeOptions(tx, row, body)),
  );

  api.write('POST /imports/:id/start', (tx, { params, body, now }) =>
    advance(tx, params.id, (row) => startImport(tx, row, body.retire ?? [], now)),
  );

  api.write('POST /imports/:id/undo', (tx, { params, now }) =>
    advance(tx, params.id, (row) => startUndo(tx, row, now)),
  );

  api.write('DELETE /imports/:id', async (tx, call) => {
    const row = await lockImport(tx, call.params.id);
    assertUnchanged(call, showImport(row));
    await discard(tx, row);
    return {};
  });
}
