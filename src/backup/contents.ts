import { Contents } from '../../shared/api/backups.ts';
import type { Db } from '../db/db.ts';
import { hasTable } from '../db/migrate.ts';

export async function countContents(db: Db): Promise<Contents> {
  const counts = Object.keys(Contents.properties).map(
    (table) => `(select count(*) from ${table}) as ${table}`,
  );
  const { rows } = await db.query<Contents>({ sql: `select ${counts.join()}` });
  return rows[0] as Contents;
}

/** Whatever else a library holds is about a member or a title. Of any schema version. */
export async function isEmpty(db: Db): Promise<boolean> {
  for (const table of ['members', 'titles']) {
    if (!(await hasTable(db, table))) continue;
    if ((await db.query({ sql: `select 1 from ${table} limit 1` })).rows.length > 0) return false;
  }
  return true;
}
