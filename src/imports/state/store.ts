import type { Selectable } from 'kysely';
import type { ImportOptions, Report } from '../../../shared/api/imports.ts';
import type { Db } from '../../db/db.ts';
import type { Tables } from '../../db/tables/index.ts';
import { orRefuse } from '../../errors/problem.ts';
import { emptyReport, type ListedProblem, showReport } from './report.ts';

const DROPPED_AT_ONCE = { import_changes: 200, import_problems: 2000, import_absentees: 10_000 };

/** The `options` of an import that is gone for callers, while its rows wait for the sweep. */
export const DISCARDED = '';

export type ImportRow = Selectable<Tables['imports']>;

export const reportOf = (row: ImportRow): Report => JSON.parse(row.report);
export const optionsOf = (row: ImportRow): ImportOptions => JSON.parse(row.options);

export const showImport = (row: ImportRow) => ({
  id: row.id,
  kind: row.kind,
  fileName: row.file_name,
  status: row.status,
  createdAt: row.created_at,
  startedAt: row.started_at,
  continuesId: row.continues_id,
  options: optionsOf(row),
  ...showReport(reportOf(row)),
});

export const selectImports = (db: Db) =>
  db.selectFrom('imports').selectAll().where('options', '!=', DISCARDED);

const selectImport = (db: Db, id: number) => selectImports(db).where('id', '=', id);

export const getImport = async (db: Db, id: number) =>
  orRefuse(await selectImport(db, id).executeTakeFirst(), 'IMPORT_NOT_FOUND');

export async function lockImport(tx: Db, id: number) {
  const query = selectImport(tx, id).$call(tx.locking('no key update'));
  return orRefuse(await query.executeTakeFirst(), 'IMPORT_NOT_FOUND');
}

/** An upload is previewed first. A file on the command line's disk is run at once. */
export function addImport(
  tx: Db,
  file: Pick<ImportRow, 'kind' | 'file_name' | 'upload'>,
  options: ImportOptions,
  now: Date,
) {
  return tx
    .insertInto('imports')
    .values({
      ...file,
      status: file.upload ? 'previewing' : 'running',
      options: JSON.stringify(options),
      report: JSON.stringify(emptyReport()),
      created_at: now.toISOString(),
      started_at: file.upload ? null : now.toISOString(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function addProblems(tx: Db, import_id: number, problems: ListedProblem[]) {
  if (problems.length === 0) return;
  const rows = problems.map(({ row, memberId = null, ...rest }) => ({
    import_id,
    row_number: row,
    member_id: memberId,
    ...rest,
  }));
  await tx.insertRows('import_problems', rows).execute();
}

/** As many of an import's rows as a desk can wait for. True where more may be left. */
export async function dropSome(tx: Db, table: keyof typeof DROPPED_AT_ONCE, importId: number) {
  const key = table === 'import_absentees' ? 'member_id' : 'id';
  const most = DROPPED_AT_ONCE[table];
  const some = tx.selectFrom(table).select(key).where('import_id', '=', importId).limit(most);
  const dropping = tx.deleteFrom(table).where('import_id', '=', importId).where(key, 'in', some);
  return Number((await dropping.executeTakeFirstOrThrow()).numDeletedRows) === most;
}

export const dropSomeFindings = async (tx: Db, id: number) =>
  (await dropSome(tx, 'import_problems', id)) || dropSome(tx, 'import_absentees', id);
