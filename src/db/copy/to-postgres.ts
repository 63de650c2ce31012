import type { Database as SqliteFile } from 'better-sqlite3';
import { paced } from '../../jobs/chunks.ts';
import type { Db } from '../db.ts';
import { type SharedTable, sharedTables } from './shared-tables.ts';

/** Bounds memory, however large the rows or the table. */
const CHUNK_CHARACTERS = 2_000_000;

/** For each foreign key, plain index and trigger: how to set it aside, and how to bring it back. */
const FITTINGS = `
  with loaded as (select unnest($1::text[])::regclass as id)
  select format('alter table %s drop constraint %I', id, conname) as remove,
    format('alter table %s add constraint %I %s', id, conname, pg_get_constraintdef(oid)) as add
  from pg_constraint join loaded on conrelid = id where contype = 'f'
  union all
  select format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
  from pg_index join loaded on indrelid = id
  where not exists (select from pg_constraint where conindid = indexrelid)
  union all
  select format('alter table %s disable trigger user', id),
    format('alter table %s enable trigger user', id) from loaded`;

/**
 * Replaces PostgreSQL's rows with those of a SQLite file of the same version. Foreign keys and
 * indexes are made after the rows: that is faster, needs no order of tables, and checks every row.
 */
export async function copyToPostgres(file: SqliteFile, tx: Db): Promise<void> {
  const tables = await sharedTables(tx, file);
  const names = tables.map(({ name }) => name);
  await tx.query({ sql: `truncate ${names.join()} cascade` });
  const { rows: fittings } = await tx.query<{ remove: string; add: string }>({
    sql: FITTINGS,
    values: [names],
  });
  for (const { remove } of fittings) await tx.query({ sql: remove });
  for (const table of tables) await copyTable(file, tx, table);
  for (const { add } of fittings.toReversed()) await tx.query({ sql: add });
  await tx.query({ sql: `analyze ${names.join()}` });
}

async function copyTable(file: SqliteFile, tx: Db, table: SharedTable) {
  const values = table.columns.map(({ type }, index) =>
    type === 'bytea' ? `decode(value->>${index}, 'hex')` : `cast(value->>${index} as ${type})`,
  );
  const sql = `insert into ${table.name} (${table.columns.map(({ name }) => name).join()})
    select ${values.join()} from jsonb_array_elements($1::text::jsonb)`;
  // The next chunk is read while PostgreSQL stores the last.
  let storing: Promise<unknown> | undefined;
  for await (const chunk of paced(jsonChunks(file, table))) {
    await storing;
    storing = tx.query({ sql, values: [chunk] });
    storing.catch(() => {});
  }
  await storing;
}

function* jsonChunks(file: SqliteFile, { name: table, columns }: SharedTable) {
  const fields = columns.map(({ name, type }) =>
    type === 'bytea' ? `iif(${name} is null, null, hex(${name}))` : name,
  );
  const select = file.prepare<[], string>(`select json_array(${fields.join()}) from ${table}`);
  let rows: string[] = [];
  let size = 0;
  for (const row of select.pluck().iterate()) {
    rows.push(row);
    size += row.length;
    if (size < CHUNK_CHARACTERS) continue;
    yield `[${rows.join()}]`;
    [rows, size] = [[], 0];
  }
  if (rows.length > 0) yield `[${rows.join()}]`;
}
