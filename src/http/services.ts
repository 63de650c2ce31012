import type { Idempotency } from '@lendonce/idempotency';
import type { ClockStatus } from '../../shared/api/clock.ts';
import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import type { Tasks } from '../jobs/tasks.ts';
import type { Lifecycle } from '../lifecycle/steps.ts';

/** Points at which a test can hold or fail a write. Production passes none. */
export interface Observers {
  /** No stored result was found; nothing is reserved yet. */
  'after-request-read'?(request: { scope: string; key: string }): Promise<void> | void;
  /** A loan's history row is written; its active row is not yet added or removed. */
  'after-history'?(loan: { id: number; bookId: number }): Promise<void> | void;
}

/** Where ISBNs are looked up in place of the public services. One that is left out is not asked. */
export interface LookupOptions {
  openLibraryUrl?: string;
  koreaUrl?: string;
  timeoutMs?: number;
}

export interface Services {
  database: Database;
  idempotency: Idempotency<Db>;
  clock(): Date;
  /** Looks at the clock, and says how far it can be trusted. */
  clockStatus(): Promise<ClockStatus>;
  lifecycle: Lifecycle;
  observers: Observers;
  lookup?: LookupOptions | undefined;
  /** Runs now and then each time that the interval has passed, until the server stops. */
  every: Tasks['every'];
}
