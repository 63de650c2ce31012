import { Type } from '@sinclair/typebox';
import { withOpenLoans } from '../circulation/loans/open-loans.ts';
import type { Api } from '../http/api.ts';
import { PAGING, PageOf, page } from '../http/paging.ts';
import { ById, OneOf } from '../http/schemas.ts';
import { selectAbsent, selectProblems, withMessage } from './findings.ts';
import { PROBLEM_CODES } from './problems.ts';
import { Absentee, Import, ShownProblem } from './schemas.ts';
import { getImport, selectImports, showImport } from './store.ts';

const OF_ONE = { access: 'staff', params: ById, refusals: ['IMPORT_NOT_FOUND'] } as const;

export function importReadRoutes(api: Api) {
  api.read(
    {
      route: 'GET /imports',
      access: 'staff',
      summary: 'List imports, newest first',
      query: Type.Object(PAGING),
      responses: { 200: PageOf(Import) },
    },
    async (db, { query }) => {
      const imports = selectImports(db);
      const { items, next } = await page(imports, query, { id: 'id', descending: true });
      return { items: items.map(showImport), next };
    },
  );

  api.read(
    {
      ...OF_ONE,
      route: 'GET /imports/:id',
      summary: "Get an import's stage, progress and counts",
      responses: { 200: Import },
    },
    async (db, { params }) => showImport(await getImport(db, params.id)),
  );

  api.read(
    {
      ...OF_ONE,
      route: 'GET /imports/:id/problems',
      summary: "List an import's problems by row",
      query: Type.Object({ ...PAGING, code: Type.Optional(OneOf(PROBLEM_CODES)) }),
      responses: { 200: PageOf(ShownProblem) },
    },
    async (db, { params, query }) => {
      const all = selectProblems(db, (await getImport(db, params.id)).id);
      const chosen = query.code ? all.where('code', '=', query.code) : all;
      const { items, next } = await page(chosen, query, { id: 'id' });
      return { items: items.map(withMessage), next };
    },
  );

  api.read(
    {
      ...OF_ONE,
      route: 'GET /imports/:id/absent',
      summary: 'List the members whom a roster leaves out, with their open loans',
      query: Type.Object(PAGING),
      responses: { 200: PageOf(Absentee) },
    },
    async (db, { params, query }) => {
      const absent = selectAbsent(db, (await getImport(db, params.id)).id);
      const { items, next } = await page(absent, query, { id: 'import_absentees.member_id' });
      return { items: await withOpenLoans(db, items), next };
    },
  );
}
