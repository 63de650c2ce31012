import type { SqlDriver, SqlRunner } from '@lendonce/idempotency';
import type Sqlite from 'better-sqlite3';

/** A longer log copies a busy page out less often, but every read looks through it. */
const LOG_PAGES = 8000;
const COPY_OUT = 'pragma wal_checkpoint(passive)';

interface LogState {
  log: number;
  checkpointed: number;
}

/**
 * Copies the log into the file on another thread. Left to itself, SQLite does that inside
 * whichever commit fills the log, and a checkout would wait for thousands of scattered writes.
 */
export function withCheckpointsAside<Tx>(
  driver: SqlDriver<Tx>,
  writer: Sqlite.Database,
  onThread: <T>(work: (runner: SqlRunner) => Promise<T>) => Promise<T>,
): SqlDriver<Tx> {
  writer.pragma('wal_autocheckpoint = 0');
  let readState: Sqlite.Statement<[], LogState> | undefined;
  let isCopying = false;

  async function copyOutIfLong() {
    readState ??= writer.prepare('pragma wal_checkpoint(noop)');
    if (isCopying || writer.inTransaction || Number(readState.get()?.log) < LOG_PAGES) return;
    isCopying = true;
    const { rows } = await onThread((thread) => thread.query<LogState>({ sql: COPY_OUT })).finally(
      () => {
        isCopying = false;
      },
    );
    const isHeldByReader = rows[0]?.checkpointed !== rows[0]?.log;
    // The log starts afresh only once all is copied, so the little that came meanwhile is done here.
    if (!isHeldByReader && !writer.inTransaction) writer.exec(COPY_OUT);
  }

  return {
    ...driver,
    async transaction(work, lockWaitMs) {
      const result = await driver.transaction(work, lockWaitMs);
      // As with SQLite's own, a copy that fails loses nothing, and the next commit tries again.
      copyOutIfLong().catch(() => {});
      return result;
    },
  };
}
