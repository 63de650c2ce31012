import { existsSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type Sqlite from 'better-sqlite3';
import { problem } from '../../errors/problem.ts';
import { storageFault } from '../../errors/storage.ts';
import { withMaintenance } from '../maintenance.ts';
import { NewerSchemaError } from '../migrate.ts';
import { copyFile, verifyFile, withFile } from './sqlite-file.ts';

const SQLITE_HEADER = 'SQLite format 3\0';
/** Every version has these. Many other programs have a table of migrations too. */
const OWN_TABLES = ['migrations', 'counters', 'idempotency_keys'];

const unusable = (reason: 'notABackup' | 'damaged' | 'workingFile') =>
  problem('BACKUP_INVALID', reason);

/** Makes a verified copy of a backup on the newest schema. The backup itself is only read. */
export async function stageBackup(file: string, staged: string): Promise<void> {
  if (!(await hasSqliteHeader(file))) throw unusable('notABackup');
  const hasWal = existsSync(`${file}-wal`);
  async function verifyAndCopy(source: Sqlite.Database) {
    assertWholeLibrary(source, hasWal);
    await verifyFile(file);
    await copyFile(file, staged);
  }
  try {
    // The last connection to close folds a WAL into its file, unless it is read-only.
    await withFile(file, verifyAndCopy, { readonly: hasWal });
    await withMaintenance(staged, async (copy) => {
      if (copy.version === 0) throw unusable('notABackup');
      await copy.migrate();
    });
  } catch (error) {
    if (error instanceof NewerSchemaError) throw problem('BACKUP_INVALID', 'newer', error.versions);
    // Another program's file can have tables named as ours are.
    if ((error as { code?: string }).code === 'SQLITE_ERROR') throw unusable('notABackup');
    if (storageFault(error) !== 'damaged') throw error;
    throw unusable('damaged');
  }
}

/** Finds what SQLite's own check passes. */
function assertWholeLibrary(source: Sqlite.Database, hasWal: boolean) {
  const pragma = (name: string) => source.pragma(name, { simple: true });
  // SQLite reads the missing end of a page as zeros.
  if (statSync(source.name).size % Number(pragma('page_size')) !== 0) throw unusable('damaged');
  const tables = source.prepare('select name from sqlite_schema').pluck().all();
  const isOurs = OWN_TABLES.every((name) => tables.includes(name));
  // Nothing in the file says whether its server had stopped. A young one has even its tables in the WAL.
  const mayLackWal = pragma('journal_mode') === 'wal' && !hasWal;
  if (mayLackWal && (isOurs || tables.length === 0)) throw unusable('workingFile');
  if (!isOurs) throw unusable('notABackup');
}

async function hasSqliteHeader(file: string): Promise<boolean> {
  const handle = await open(file);
  const start = Buffer.alloc(SQLITE_HEADER.length);
  await handle.read(start).finally(() => handle.close());
  return start.toString('latin1') === SQLITE_HEADER;
}
