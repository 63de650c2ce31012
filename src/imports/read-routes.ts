import type { Api } from '../http/api.ts';
import { page } from '../http/paging.ts';
import { withOpenLoans } from '../members/open-loans.ts';
import { selectAbsent, selectProblems, withMessage } from './state/findings.ts';
import { getImport, selectImports, showImport } from './state/store.ts';

export function importReadRoutes(api: Api) {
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
}
