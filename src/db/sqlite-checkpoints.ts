import type { SqlDriver, SqlRunner } from '@lendonce/idempotency';
import type Sqlite from 'better-sqlite3';

/** A longer WAL copies a busy page out less often, but every read looks through it. */
const WAL_PAGES = 8000;

interface WalState {
  busy: number;
  log: number;
  checkpointed: number;
}

/**
 * Copies the WAL into the file on another thread. Left to itself, SQLite does that inside
 * whichever commit fills the WAL, and a checkout would wait for thousands of scattered writes.
 */
export function backgroundCheckpoints<Tx>(
  driver: SqlDriver<Tx>,
  writer: Sqlite.Database,
  onThread: <T>(work: (runner: SqlRunner) => Promise<T>) => Promise<T>,
) {
  writer.pragma('wal_autocheckpoint = 0');
  let readState: Sqlite.Statement<[], WalState> | undefined;
  let isCopying = false;

  /** False where a reader, a writer or another copy was in the way. */
  async function checkpoint(lastStep: 'passive' | 'truncate') {
    if (isCopying) return false;
    isCopying = true;
    const sql = 'pragma wal_checkpoint(passive)';
    const { rows } = await onThread(async (thread) => {
      // The second pass takes what was written during the first.
      await thread.query({ sql });
      return thread.query<WalState>({ sql });
    }).finally(() => {
      isCopying = false;
    });
    const isHeldUp = rows[0]?.busy || rows[0]?.checkpointed !== rows[0]?.log;
    if (isHeldUp || writer.inTransaction) return false;
    // The WAL starts afresh only once all is copied, so the little that came meanwhile is done here.
    return writer.pragma(`wal_checkpoint(${lastStep})`, { simple: true }) === 0;
  }

  async function checkpointIfLong() {
    readState ??= writer.prepare('pragma wal_checkpoint(noop)');
    if (isCopying || writer.inTransaction) return;
    if (Number(readState.get()?.log) >= WAL_PAGES) await checkpoint('passive');
  }

  const transaction: SqlDriver<Tx>['transaction'] = async (work, lockWaitMs) => {
    const result = await driver.transaction(work, lockWaitMs);
    // As with SQLite's own, a copy that fails loses nothing, and the next commit tries again.
    checkpointIfLong().catch(() => {});
    return result;
  };

  return { driver: { ...driver, transaction }, truncateWal: () => checkpoint('truncate') };
}
