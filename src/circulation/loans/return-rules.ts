import type { LoanEnding } from '../../db/tables/circulation.ts';
import type { Day, Instant } from '../../db/tables/core.ts';
import { addDays, dayOf } from '../../time/days.ts';
import { daysOverdue } from '../calendar.ts';
import type { Copy } from '../copies.ts';
import type { Queues } from '../holds/queue.ts';
import type { Refusal } from '../obstacles.ts';
import type { Policy } from '../rules/policy.ts';
import type { LoanRow } from './loan.ts';
import { type Review, reviewOf, type ScanOrder, type Timing } from './scan-order.ts';

export interface ReturnCommand extends Timing {
  /** Undefined where the loan or the barcode matched nothing. */
  bookId: number | undefined;
  /** Why there is no `bookId`, where there is more to say than that none was found. */
  noBook?: Refusal | undefined;
  /** Absent for a scan, which ends whichever loan the book has. */
  loanId?: number;
  isSelfService: boolean;
  endedAs?: LoanEnding;
}

export interface Renewal {
  loanId: number;
  renewedAt: Instant;
  dueBefore: Day;
}

export interface ReturnFacts {
  policy: Policy;
  copies: Map<number, Copy>;
  loans: Map<number, LoanRow>;
  /** Oldest first; loaded only for returns that name their time. */
  renewals: Renewal[];
  queues: Queues;
  scans: ScanOrder;
}

export interface Receipt {
  bookId: number;
  at: Date;
  /** Null where the book was not out. */
  ended: LoanRow | null;
  /** The hold that the book is now kept for. */
  holdId: number | null;
  /** Why the book is more than an ordinary return. */
  notice: 'found' | 'damaged' | 'withdrawn' | undefined;
}

export type ReturnDecision = Receipt | Refusal | { review: Review };

const NOTICES = {
  circulating: undefined,
  lost: 'found',
  damaged: 'damaged',
  withdrawn: 'withdrawn',
} as const;

/** A loan as its return leaves it. Renewals made after the book was really back do not count. */
function end(facts: ReturnFacts, loan: LoanRow, scannedAt: Date, endedAs?: LoanEnding): LoanRow {
  const { settings } = facts.policy;
  const at = new Date(Math.max(scannedAt.getTime(), Date.parse(loan.loanedAt)));
  const returnedAt = at.toISOString();
  const idle = facts.renewals.filter((r) => r.loanId === loan.id && r.renewedAt > returnedAt);
  const dueOn = idle[0]?.dueBefore ?? loan.dueOn;
  const daysBarred = settings.lateness === 'suspend' ? daysOverdue(settings, dueOn, at) : 0;
  return {
    ...loan,
    dueOn,
    returnedAt,
    renewals: loan.renewals - idle.length,
    endedAs: endedAs ?? null,
    suspendedUntil: daysBarred > 0 ? addDays(dayOf(at, settings.timeZone), daysBarred) : null,
  };
}

/** What a command comes to. It is entered in `facts`, for the commands after it. */
export function decideReturn(facts: ReturnFacts, command: ReturnCommand): ReturnDecision {
  const { policy, copies, loans, queues, scans } = facts;
  const { bookId, loanId, endedAs } = command;
  if (bookId === undefined) return command.noBook ?? { refused: 'BOOK_NOT_FOUND' };
  if (command.isSelfService && !policy.settings.selfService) return { refused: 'SELF_SERVICE_OFF' };
  const copy = copies.get(bookId);
  if (loanId !== undefined && copy?.loanId !== loanId) return { refused: 'ALREADY_RETURNED' };
  if (!copy) return { refused: 'BOOK_NOT_FOUND' };
  const at = scans.timeOf(bookId, command);
  if (!at) return { review: reviewOf('return', command, bookId) };

  const loan = loans.get(copy.loanId ?? 0);
  const ended = loan ? end(facts, loan, at, endedAs) : null;
  const notice = NOTICES[copy.state];
  scans.note(bookId, at);
  copy.loanId = null;
  if (notice === 'found') copy.state = 'circulating';
  // A book that was lost or spoilt in the reader's hands is of no use to the next.
  if (endedAs === undefined || endedAs === 'taken-over') queues.offer(copy, command.now);
  return { bookId, at, ended, holdId: copy.holdId, notice };
}
