import type { Statement } from '@lendonce/idempotency';
import Sqlite from 'better-sqlite3';
import { serve } from '../jobs/serve.ts';

/** Few enough that the main thread takes them in within a few milliseconds. */
const ROWS_PER_ANSWER = 1000;

let connection: Sqlite.Database | undefined;

// Unlike a read-only connection, this one may checkpoint the WAL, as durably as a commit.
const open = (file: string) =>
  new Sqlite(file, { fileMustExist: true }).exec(
    'pragma query_only = ON; pragma synchronous = FULL; pragma fullfsync = ON',
  );

export async function* readRows(file: string, { sql, values = [] }: Statement) {
  connection ??= open(file);
  const statement = connection.prepare(sql);
  if (!statement.reader) return void statement.run(values);
  const rows: unknown[] = [];
  for (const row of statement.iterate(values)) {
    if (rows.push(row) === ROWS_PER_ANSWER) yield rows.splice(0);
  }
  yield rows;
}

serve(readRows);
