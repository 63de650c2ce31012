import { join } from 'node:path';
import { Option } from 'commander';
import envPaths from 'env-paths';
import { openLibrary } from '../backup/open-library.ts';
import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import { fileOf, isMissing } from '../db/location.ts';

export interface LibraryOptions {
  db: string;
}

/** Would be taken for a file's name, and start an empty library in the current folder. */
const NO_FILE = /^(\s*$|:memory:$|[a-z][a-z\d+.-]+:)/i;

export function parseLocation(text: string): string {
  if (!fileOf(text) || !NO_FILE.test(text)) return text;
  throw new Error('--db and LENDONCE_DB take the path of a SQLite file, or a postgres:// URL.');
}

export const libraryOption = () =>
  new Option('--db <file or url>', 'a SQLite file, or postgres://…')
    .env('LENDONCE_DB')
    .argParser(parseLocation)
    .default(join(envPaths('lendonce', { suffix: '' }).data, 'library.db'));

export function assertLibraryExists(db: string) {
  if (isMissing(db)) throw new Error(`There is no library at ${fileOf(db)}.`);
}

/** Opens the library for one piece of work. Only `create` makes a file, so a typo is noticed. */
export async function withLibrary<T>(
  { db, create }: LibraryOptions & { create?: boolean },
  work: (database: Database) => Promise<T>,
): Promise<T> {
  if (!create) assertLibraryExists(db);
  const database = await openLibrary(db);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

export const inTransaction = <T>(
  options: Parameters<typeof withLibrary>[0],
  work: (tx: Db) => Promise<T>,
) => withLibrary(options, (database) => database.transaction(work));
