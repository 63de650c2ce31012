import type { Db } from '../db/db.ts';
import type { Api } from '../http/api.ts';
import { assertUnchanged } from '../http/editing.ts';
import { page } from '../http/paging.ts';
import { withOpenLoans } from '../members/open-loans.ts';
import { importInBackground } from './running/background.ts';
import { selectAbsent, selectProblems, withMessage } from './state/findings.ts';
import { changeOptions, discard, startImport, startUndo } from './state/stages.ts';
import {
  addImport,
  getImport,
  type ImportRow,
  lockImport,
  selectImports,
  showImport,
} from './state/store.ts';
import { storeUpload } from './state/uploads.ts';

export function importRoutes(api: Api) {
  const background = importInBackground(api.services);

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

  api.read('GET /imports', async (db, { query }) => {
    const imports = selectImports(db);
    const { items, next } = await page(imports, query, { id: 'id', descending: true });
    return { items: items.map(showImport), next };
  });

  api.read('GET /imports/:id', async (db, { params }) =>
    showImport(await getImport(db, params.id)),
  );

  api.read('GET /imports/:id/problems', async (db, { params, query }) => {
    const all = selectProblems(db, (await getImport(db, params.id)).id);
    const chosen = query.code ? all.where('code', '=', query.code) : all;
    const { items, next } = await page(chosen, query, { id: 'id' });
    return { items: items.map(withMessage), next };
  });

  api.read('GET /imports/:id/absent', async (db, { params, query }) => {
    const absent = selectAbsent(db, (await getImport(db, params.id)).id);
    const { items, next } = await page(absent, query, { id: 'import_absentees.member_id' });
    return { items: await withOpenLoans(db, items), next };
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
