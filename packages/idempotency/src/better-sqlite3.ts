import Sqlite, { type Database } from 'better-sqlite3';
import type { SqlDriver } from './sql/driver.ts';
import { sqliteDriver } from './sql/sqlite-driver.ts';

export interface SqliteOptions {
  /** Leaves the switch to WAL mode to the caller, who may want to look at the file first. */
  keepJournalMode?: boolean;
}

/**
 * Opens a SQLite file on connections of its own. Handlers get the writing one, or what `client`
 * makes of it: a Drizzle database, say.
 */
export function openSqlite<Tx = Database>(
  file: string,
  client: (connection: Database) => Tx = (connection) => connection as Tx,
  { keepJournalMode }: SqliteOptions = {},
): SqlDriver<Tx> & { close(): void } {
  const writer = new Sqlite(file);
  if (writer.memory) {
    writer.close();
    throw new TypeError('Keys must outlive the process, so openSqlite() needs a file.');
  }
  if (!keepJournalMode) writer.pragma('journal_mode = WAL');
  // The library's default for WAL is NORMAL, which can lose confirmed commits at a power cut.
  writer.pragma('synchronous = FULL');
  const reader = new Sqlite(file, { readonly: true });
  return {
    ...sqliteDriver(writer, reader, client(writer)),
    close() {
      reader.close();
      writer.close();
    },
  };
}
