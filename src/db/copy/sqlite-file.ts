import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';

const LOCK_TRIES = 100;
const LOCK_PAUSE_MS = 100;

/** Opens a file that no server in this process uses, for work that may block the thread. */
export async function withFile<T>(
  file: string,
  work: (connection: Sqlite.Database) => T | Promise<T>,
  options: Sqlite.Options = {},
): Promise<T> {
  const connection = new Sqlite(file, { fileMustExist: true, ...options });
  try {
    return await work(connection);
  } finally {
    connection.close();
  }
}

/** SQLite would make it readable to every account. */
export const createPrivate = (file: string) => writeFileSync(file, '', { flag: 'wx', mode: 0o600 });

/** Copies one committed state, leaving out whatever was deleted. Writers go on meanwhile. */
export function copyFile(source: string, target: string) {
  return withFile(source, (connection) => {
    createPrivate(target);
    connection.prepare('vacuum into ?').run(target);
  });
}

/** Reads every page, and holds every index against its table. */
export function verifyFile(file: string) {
  return withFile(file, (connection) => {
    const finding = String(connection.pragma('integrity_check(1)', { simple: true }));
    if (finding !== 'ok') throw new Sqlite.SqliteError(finding, 'SQLITE_CORRUPT');
  });
}

/** Replaces all that `target` holds in one transaction, which a running server sees at once. */
export async function replaceContent(target: string, source: string) {
  await withFile(source, async (connection) => {
    // Where the target is locked at the first step, the library reports success with no pages.
    for (let tries = 1; (await connection.backup(target)).totalPages === 0; tries++) {
      if (tries === LOCK_TRIES) throw new Error('Another program keeps the library locked.');
      await sleep(LOCK_PAUSE_MS);
    }
  });
  // Puts the copy on the disk, and gives back the room that it took in the WAL.
  await withFile(target, (connection) => connection.pragma('wal_checkpoint(truncate)'));
}
