import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { withMaintenance } from '../../src/db/maintenance.ts';
import { emptyDatabase } from '../support/databases.ts';
import { readDump, readLines } from './dump.js';

const VERSION = 6;
const recorded = (name) => join(import.meta.dirname, `schema-${VERSION}`, `${name}.ndjson`);
const isSqliteOnly = (table) => /_search|^sqlite_/.test(table);

export const [{ now, credentials }, ...answers] = readLines(recorded('answers'));

/** The recorded rows, whose mail goes to the test's own server. */
export function releasedRows({ isBackup, mailPort }) {
  const tables = {
    ...readDump(recorded('sqlite')),
    ...(isBackup && readDump(recorded('backup-changes'))),
  };
  const mail = tables.settings.find(({ section }) => section === 'mail');
  mail.document = JSON.stringify({ ...JSON.parse(mail.document), port: mailPort });
  return tables;
}

/** Without SQLite's search index and sequences. */
export const portable = (tables) =>
  Object.fromEntries(Object.entries(tables).filter(([name]) => !isSqliteOnly(name)));

async function insertAll(tables, placeholder, run) {
  for (const [table, rows] of Object.entries(tables)) {
    await run(`delete from ${table}`, []);
    for (const row of rows) {
      const columns = Object.keys(row);
      const sql = `insert into ${table} (${columns}) values (${columns.map(placeholder)})`;
      await run(sql, Object.values(row));
    }
  }
}

async function emptyOldDatabase(kind) {
  const db = await emptyDatabase(kind);
  await withMaintenance(db, ({ migrate }) => migrate(VERSION));
  return db;
}

/** `mark` is the header's `user_version`: 0 for a library, 1 for its backup, 2 for PostgreSQL's. */
export async function sqliteFile(tables, mark = 0) {
  const file = await emptyOldDatabase('sqlite');
  // The search index is written as the release left it, which SQLite forbids by default.
  const connection = new Sqlite(file).unsafeMode();
  connection.exec(`pragma foreign_keys = off; pragma user_version = ${mark}; begin`);
  const { sqlite_sequence = [], ...rest } = tables;
  // Whole numbers would otherwise be bound as floats.
  const bind = (value) => (Number.isInteger(value) ? BigInt(value) : value);
  const run = (sql, values) => connection.prepare(sql).run(values.map(bind));
  await insertAll({ ...rest, sqlite_sequence }, () => '?', run);
  connection.exec('commit').close();
  return file;
}

export async function postgresDatabase(tables) {
  const url = await emptyOldDatabase('postgres');
  const client = new pg.Client(url);
  await client.connect();
  await client.query('begin; set local session_replication_role = replica');
  const all = { ...portable(tables), ...readDump(recorded('postgres-search')) };
  await insertAll(all, (_, index) => `$${index + 1}`, client.query.bind(client));
  for (const { name, seq } of tables.sqlite_sequence) {
    await client.query("select setval(pg_get_serial_sequence($1, 'id'), $2)", [name, seq]);
  }
  await client.query('commit');
  await client.end();
  return url;
}
