import { type Actor, isStaff } from '../../shared/api/access.ts';
import type { Hold } from '../../shared/api/holds.ts';
import type { Loan } from '../../shared/api/loans.ts';
import type { Channel, LoanEnding } from '../db/tables/circulation.ts';
import type { Day } from '../db/tables/core.ts';
import type { Refused } from '../errors/refused.ts';
import type { Overrides } from './overrides.ts';

/** Where a command comes from, and when. */
export interface Origin {
  channel: Channel;
  /** Null for an import, which nobody is recorded as making. */
  actorId: number | null;
  now: Date;
}

/** Outside the desk and the kiosk, members serve themselves, and staff still act as the desk. */
export const channelOf = (actor: Actor): Channel => (isStaff(actor) ? 'desk' : 'self-service');

/** When a scan really took place, which may lie before the copy's latest scan. */
export interface ScanTime {
  at: Date;
  uncertaintyMs: number;
}

/** One copy, or any copy of a title. */
export type Item = { kind: 'copy'; bookId: number } | { kind: 'title'; titleId: number };

export interface LendCommand extends Origin {
  memberId: number;
  item: Item;
  overrides: Overrides;
  scanned?: ScanTime | undefined;
  /** A helper may date a scan only so far back. */
  byHelper?: boolean | undefined;
  /** In place of the day that the rules give. */
  dueOn?: Day | undefined;
  /** What another system knew of the loan. Unlike a scan, it is never too late. */
  imported?: { loanedAt: Date; renewals: number };
}

export interface ReturnCommand extends Origin {
  bookId: number;
  /** Absent for a scan, which ends whichever loan the copy has. */
  loanId?: number;
  scanned?: ScanTime | undefined;
  /** A helper may date a scan only so far back. */
  byHelper?: boolean | undefined;
  endedAs?: LoanEnding;
}

export interface RenewCommand extends Origin {
  loanId: number;
  overrides: Overrides;
}

/** The scan came after a later one, or has a date that a helper may not give. It changed nothing and waits for staff. */
export interface UnderReview {
  kind: 'under-review';
  reviewId: number;
}

/** Why a copy that came back is more than an ordinary return. */
export type ReturnNotice = 'found' | 'damaged' | 'withdrawn';

export type LendResult =
  | { kind: 'lent'; loanId: number; memberId: number }
  | UnderReview
  | (Refused & { openLoan?: Loan });

/**
 * `loan` is null where the copy was not out, and `lostLoan` is the one on which it had been lost.
 * `hold` is the one that it is now kept for.
 */
export type ReturnResult =
  | {
      kind: 'returned';
      loan: Loan | null;
      lostLoan: Loan | undefined;
      hold: Hold | null;
      notice: ReturnNotice | undefined;
    }
  | UnderReview
  | Refused;

export type RenewResult = { kind: 'renewed'; loan: Loan } | Refused;
