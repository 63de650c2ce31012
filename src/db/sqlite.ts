import { closeSync, existsSync, mkdirSync, openSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openSqlite } from '@lendonce/idempotency/better-sqlite3';
import Sqlite from 'better-sqlite3';
import { busy } from '../errors/busy.ts';
import type { Connections } from './connections.ts';
import { forBulkWrites } from './sqlite-bulk.ts';
import { backgroundCheckpoints } from './sqlite-checkpoints.ts';
import { sqliteReaders } from './sqlite-readers.ts';

const WAL_SWITCH_TRIES = 200;
const WAL_SWITCH_PAUSE_MS = 25;

export function connectSqlite(location: string): Connections {
  const file = resolve(location);
  createPrivateFile(file);
  // The last connection to close takes the WAL with it.
  const wasClosed = !existsSync(`${file}-wal`);
  let writer!: Sqlite.Database;
  // A backup, or a library from a newer Lendonce, must be left as it is.
  const opened = openSqlite(file, (connection) => (writer = connection), { keepJournalMode: true });
  writer.pragma('fullfsync = ON');
  writer.pragma('foreign_keys = ON');
  // Or an erased member's name would linger in the file's free space.
  writer.pragma('secure_delete = ON');
  // The undo log of each statement would otherwise be a temporary file.
  writer.pragma('temp_store = memory');
  const threads = sqliteReaders(file);
  const assertInPlace = movedFileGuard(file);
  const whileInPlace = async <T>(work: () => Promise<T>) => {
    assertInPlace();
    return work();
  };
  const wal = backgroundCheckpoints(opened, writer, (work) =>
    whileInPlace(() => threads.use(work)),
  );
  const driver: Connections['driver'] = {
    ...wal.driver,
    transaction: (work, lockWaitMs) => whileInPlace(() => wal.driver.transaction(work, lockWaitMs)),
  };
  return {
    driver,
    snapshot: (work) => whileInPlace(() => threads.snapshot(work)),
    maintenance: driver,
    description: file,
    adopt: () => switchToWal(writer),
    forBulkWrites: () => forBulkWrites(writer, wasClosed),
    assertInPlace,
    truncateWal: wal.truncateWal,
    async close() {
      await threads.close();
      opened.close();
    },
  };
}

/**
 * SQLite would go on confirming writes to a file that was deleted or replaced under it. A new
 * connection would open whatever has taken the name, and at its end copy this file's WAL into that.
 */
function movedFileGuard(file: string) {
  const identify = () => statSync(file, { throwIfNoEntry: false })?.ino;
  const opened = identify();
  return () => {
    if (identify() === opened) return;
    const cause = new Sqlite.SqliteError('The file has moved.', 'SQLITE_READONLY_DBMOVED');
    throw busy('database', cause);
  };
}

/** It holds names and reading history, so other accounts on the computer may not read it. */
function createPrivateFile(file: string) {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    // Never opens an existing file: closing it would drop this process's locks on it.
    closeSync(openSync(file, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/** Servers that start together contend for this, and SQLite does not wait here by itself. */
async function switchToWal(writer: Sqlite.Database) {
  for (let tries = 1; ; tries++) {
    try {
      writer.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!isBusy || tries === WAL_SWITCH_TRIES) throw error;
      await sleep(Math.random() * 2 * WAL_SWITCH_PAUSE_MS);
    }
  }
}
