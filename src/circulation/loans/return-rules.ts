import { type Refused, refused } from '../../errors/refused.ts';
import { addDays, dayOf } from '../../time/days.ts';
import { isFuture } from '../../time/future.ts';
import { daysOverdue } from '../calendar.ts';
import { forLateness } from '../certain-time.ts';
import type { ReturnCommand } from '../commands.ts';
import type { Copy } from '../copies.ts';
import type { CheckedIn } from '../events.ts';
import { offer, type Queues } from '../holds/queue-rules.ts';
import type { Policy } from '../rules/policy.ts';
import { whyHelperMayNot } from './backdating.ts';
import { isUnwitnessed } from './desk-loans.ts';
import { wasJustLentOrRenewed } from './just-done.ts';
import { type LoanRow, timeOfFind } from './loan.ts';
import { type Renewal, renewalsAfter } from './renewals.ts';
import { type LateScan, type LatestScans, timeOfScan } from './scan-order.ts';

export interface ReturnFacts {
  policy: Policy;
  copies: ReadonlyMap<number, Copy>;
  /** The copies' open loans, and those on which they are still lost. */
  loans: ReadonlyMap<number, LoanRow>;
  /** Loaded only where a return names its time, or is made at a kiosk. */
  renewals: readonly Renewal[];
  /** Loaded only where a member returns a book for themselves in a staffed library. */
  deskLoans: ReadonlySet<number>;
  queues: Queues;
  latestScans: LatestScans;
}

export type ReturnDecision = CheckedIn | LateScan | Refused;

const NOTICES = {
  circulating: undefined,
  lost: 'found',
  damaged: 'damaged',
  withdrawn: 'withdrawn',
} as const;

/** A loan as its return leaves it. */
function end(facts: ReturnFacts, loan: LoanRow, scannedAt: Date, command: ReturnCommand): LoanRow {
  const { settings, timeDoubt } = facts.policy;
  const at = new Date(Math.max(scannedAt.getTime(), Date.parse(loan.loanedAt)));
  const returnedAt = at.toISOString();
  const tooLate = renewalsAfter(facts.renewals, loan.id, returnedAt).filter(
    ({ renewedAt }) => !isFuture(renewedAt, command.now),
  );
  const dueOn = tooLate[0]?.dueBefore ?? loan.dueOn;
  const lateAt = forLateness(at, timeDoubt);
  const daysSuspended = settings.lateness === 'suspend' ? daysOverdue(settings, dueOn, lateAt) : 0;
  return {
    ...loan,
    dueOn,
    returnedAt,
    renewals: loan.renewals - tooLate.length,
    endedAs: command.endedAs ?? null,
    suspendedUntil:
      daysSuspended > 0 ? addDays(dayOf(lateAt, settings.timeZone), daysSuspended) : null,
  };
}

/** Why a helper may not end a loan as of `at`. */
function whyStaffDecide(facts: ReturnFacts, loan: LoanRow, at: Date, command: ReturnCommand) {
  const { actorId, now } = command;
  const isOwn = loan.memberId === actorId;
  const reason = whyHelperMayNot(facts.policy.settings, { scan: 'return', at, now, isOwn });
  if (reason) return reason;
  // Before a renewal that staff allowed, the book may have been late.
  const { renewals, suspendedUntil } = end(facts, loan, at, command);
  return renewals < loan.renewals && suspendedUntil !== null ? 'voidsRenewal' : undefined;
}

/** The loan on which a copy was lost, as its find leaves it. A copy that was written off has one too. */
function findLost(facts: ReturnFacts, earlier: readonly CheckedIn[], copy: Copy, at: Date) {
  if (copy.state === 'circulating' || earlier.some((event) => event.copy.id === copy.id)) {
    return undefined;
  }
  const lost = [...facts.loans.values()].findLast(
    ({ bookId, endedAs }) => bookId === copy.id && endedAs === 'lost',
  );
  return lost && { ...lost, foundAt: timeOfFind(lost, at) };
}

function kindOf(copy: Copy, { endedAs }: ReturnCommand): CheckedIn['kind'] {
  if (copy.state === 'lost') return 'found';
  if (copy.loanId === null) return 'seen';
  return endedAs === 'lost' ? 'lost' : 'returned';
}

/** What a command comes to, after the `earlier` returns of its batch. */
export function decideReturn(
  facts: ReturnFacts,
  earlier: readonly CheckedIn[],
  command: ReturnCommand,
): ReturnDecision {
  const { policy } = facts;
  const { channel, bookId, loanId, endedAs, now } = command;
  if (channel === 'self-service' && !policy.settings.selfService)
    return refused('SELF_SERVICE_OFF');
  const before =
    earlier.findLast(({ copy }) => copy.id === bookId)?.copy ?? facts.copies.get(bookId);
  if (loanId !== undefined && before?.loanId !== loanId) return refused('ALREADY_RETURNED');
  if (!before) return refused('BOOK_NOT_FOUND');
  const at = timeOfScan(command, bookId, facts.latestScans, earlier);
  const late = { kind: 'late', command, bookId, memberId: null } as const;
  if (!at) return { ...late, reason: 'overtaken' };

  const open = before.loanId === null ? undefined : facts.loans.get(before.loanId);
  const isUnseen = isUnwitnessed(policy.settings, channel);
  if (open && isUnseen && facts.deskLoans.has(open.id)) return refused('RETURN_AT_DESK');
  const isKioskScan = channel === 'kiosk' && loanId === undefined;
  if (open && isKioskScan && wasJustLentOrRenewed(open, facts.renewals, now))
    return refused({ code: 'JUST_BORROWED', loanId: open.id });

  const reason = open && command.byHelper && whyStaffDecide(facts, open, at, command);
  if (reason) return { ...late, reason };

  const kind = kindOf(before, command);
  const back = {
    ...before,
    loanId: null,
    state: kind === 'found' ? 'circulating' : before.state,
  } as const;
  const isServed = (holdId: number) => earlier.some(({ setAside }) => setAside?.holdId === holdId);
  // A copy that was lost or spoilt in the reader's hands is of no use to the next.
  const isUsable = endedAs === undefined || endedAs === 'taken-over';
  // One that nobody has seen come back goes on the pull list instead.
  const setAside =
    isUsable && !isUnseen ? offer(policy, facts.queues, back, now, isServed) : undefined;
  return {
    kind,
    command,
    at,
    loan: open ? end(facts, open, at, command) : null,
    lostLoan: findLost(facts, earlier, before, at),
    copy: setAside ? { ...back, holdId: setAside.holdId } : back,
    setAside,
    notice: NOTICES[before.state],
  };
}

export function decideReturns(facts: ReturnFacts, commands: readonly ReturnCommand[]) {
  const events: CheckedIn[] = [];
  const decisions = commands.map((command) => {
    const decision = decideReturn(facts, events, command);
    if ('copy' in decision) events.push(decision);
    return decision;
  });
  return { decisions, events };
}
