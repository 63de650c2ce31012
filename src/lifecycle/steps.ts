import type { Db } from '../db/db.ts';
import type { Invariant } from '../db/invariants.ts';
import type { Instant } from '../db/tables/core.ts';

/** What a clock showed while it was behind, and the last loan from before then. */
export interface Lag {
  from: Instant;
  to: Instant;
  afterLoanId: number;
}

export interface Correction {
  now: Date;
  /** When the clock came to be right. */
  correctedAt: Date;
  /** Whether it is safe to move what happened "in the future" to `correctedAt`. */
  redatesHistory: boolean;
}

interface Reopened {
  holdsReopened: number;
  holdsNotReopened: number;
}

/**
 * What one feature does with its own rows when a member, a loan or a title goes. A step runs in the
 * caller's transaction, after the members or titles are locked, and may refuse with a `Problem`.
 */
export interface LifecycleSteps {
  retireMembers?(tx: Db, memberIds: number[], now: Date): Promise<unknown>;
  /** Takes back what `retireMembers` did at that instant, once the members are restored. */
  undoRetirement?(tx: Db, memberIds: number[], retiredAt: string, now: Date): Promise<Reopened>;
  /** Runs after `retireMembers`, while the member's row still has its details. */
  eraseMember?(tx: Db, memberId: number, now: Date): Promise<unknown>;
  /** Removes whatever says who had these returned loans. */
  forgetBorrowers?(tx: Db, loanIds: number[]): Promise<unknown>;
  /** Runs once the copies have moved to the title that is kept. */
  mergeTitles?(tx: Db, goneIds: number[], keptId: number, now: Date): Promise<unknown>;
  deleteTitle?(tx: Db, titleId: number): Promise<unknown>;
  /** Runs when a clock that was behind has jumped forward. It takes its own locks. */
  redateAfterLag?(tx: Db, lag: Lag, now: Date): Promise<unknown>;
  /** Runs when the time is known to be right again. It takes its own locks. */
  redateFuture?(tx: Db, correction: Correction): Promise<unknown>;
  invariants?: Invariant[];
}

/** The steps of every feature, in the order in which they run: see `server/lifecycle.ts`. */
export type Lifecycle = readonly LifecycleSteps[];
