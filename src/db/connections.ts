import type { SqlDriver, SqlRunner } from '@lendonce/idempotency';

/** The ways into one database. */
export interface Connections {
  driver: SqlDriver<unknown>;
  /** Has no time limits, for migrations. */
  maintenance: SqlDriver<unknown>;
  /** Reads one unchanging state, holding up neither the event loop nor any write. */
  snapshot<T>(work: (runner: SqlRunner) => Promise<T>): Promise<T>;
  /** Where the connections allow only so many. */
  snapshotsAtOnce?: number;
  /** Where the data is, fit to print. */
  description: string;
  /** Makes any lasting settings. Called only once the database is known to be of a usable version. */
  adopt(): Promise<void>;
  /** Readies the writer for long work. What it gives says whether no other process is in sight. */
  forBulkWrites(): { isAlone(): boolean };
  /** Throws where the location no longer leads to the data that these connections have open. */
  assertInPlace(): void;
  /** Leaves no earlier state of a row in SQLite's files. False where it must be tried again. */
  truncateWal(): Promise<boolean>;
  close(): Promise<void>;
}
