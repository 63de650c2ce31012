import type { Day, Instant } from '../../db/tables/core.ts';
import { dayOf } from '../../time/days.ts';
import { type BorrowerFacts, standingObstacles } from '../borrowers.ts';
import type { Copy } from '../copies.ts';
import {
  judge,
  type Leeway,
  NO_LEEWAY,
  type Obstacle,
  type Refusal,
  TAKE_OVER,
} from '../obstacles.ts';
import { toOverridesColumn } from '../overrides.ts';
import { comparable, dueDay, isReached, type Policy, termsFor } from '../rules/policy.ts';
import { type Review, reviewOf, type ScanOrder, type Timing } from './scan-order.ts';

export interface LendCommand extends Timing {
  /** Undefined where a card or a barcode matched nothing. */
  memberId: number | undefined;
  bookId: number | undefined;
  /** Why there is no `bookId`, where there is more to say than that none was found. */
  noBook?: Refusal | undefined;
  isSelfService: boolean;
  leeway: Leeway;
  /** The book's last loan has just been ended for the sake of this one. */
  isTakeOver?: boolean;
  /** When an imported loan began. Unlike a scan's time, it may lie before the book's latest scan. */
  loanedAt?: Date;
  dueOn?: Day | undefined;
  renewals?: number | undefined;
}

interface OpenHold {
  id: number;
  bookId: number | null;
}

export interface LendFacts {
  policy: Policy;
  members: Map<number, BorrowerFacts>;
  copies: Map<number, Copy>;
  /** One for each book that is asked for. */
  loanIds: number[];
  /** The loans that earlier commands have been given, by book. */
  lent: Map<number, number>;
  /** By `pair` of member and title. */
  holds: Map<string, OpenHold>;
  /** By `pair` of member and type; loaded only where a rule limits a type. */
  loansOfType: Map<string, number>;
  scans: ScanOrder;
}

export interface NewLoan {
  id: number;
  book_id: number;
  member_id: number;
  loaned_at: Instant;
  due_on: Day;
  renewals: number;
  overrides: string | null;
  borrower_grade: string | null;
  borrower_group: string | null;
}

export interface Lending {
  row: NewLoan;
  copy: Copy;
  /** The borrower's own hold on the title, which this loan fulfils. */
  hold: OpenHold | undefined;
  overridden: Obstacle[];
}

export type LendDecision = Lending | Refusal | { review: Review };

export const pair = (memberId: number, other: number | string) => `${memberId} ${other}`;

/** A member may take a book over only on unstaffed shelves; elsewhere, asking to counts for nothing. */
export function leewayUnder({ settings }: Policy, { isSelfService, leeway }: LendCommand): Leeway {
  if (!isSelfService) return leeway;
  return settings.unstaffed ? { ...leeway, allowed: TAKE_OVER } : NO_LEEWAY;
}

function obstaclesTo(facts: LendFacts, member: BorrowerFacts, copy: Copy, at: Date): Obstacle[] {
  const { policy, holds, loansOfType } = facts;
  const terms = termsFor(policy, member.category, copy.type);
  const obstacles: Obstacle[] = [];
  if (copy.holdId !== null && copy.holdId !== holds.get(pair(member.id, copy.titleId))?.id) {
    obstacles.push('HELD_FOR_ANOTHER');
  }
  if (copy.state !== 'circulating') obstacles.push('BOOK_NOT_CIRCULATING');
  if (terms.referenceOnly) obstacles.push('REFERENCE_ONLY');
  obstacles.push(...standingObstacles(policy.settings, member, at));
  const ofType = loansOfType.get(pair(member.id, comparable(copy.type))) ?? 0;
  if (isReached(member.loans, terms.maxLoans) || isReached(ofType, terms.maxOfType)) {
    obstacles.push('LOAN_LIMIT_REACHED');
  }
  return obstacles;
}

/** What a command comes to. A loan is entered in `facts`, for the commands after it. */
function decideLend(facts: LendFacts, command: LendCommand): LendDecision {
  const { policy, members, copies, lent, scans } = facts;
  const { memberId = 0, bookId = 0 } = command;
  if (command.isSelfService && !policy.settings.selfService) return { refused: 'SELF_SERVICE_OFF' };
  const [member, copy] = [members.get(memberId), copies.get(bookId)];
  if (!member) return { refused: 'MEMBER_NOT_FOUND' };
  if (!copy) return command.noBook ?? { refused: 'BOOK_NOT_FOUND' };
  const at = command.loanedAt ?? scans.timeOf(bookId, command);
  if (!at) return { review: reviewOf('checkout', command, bookId, memberId) };

  const isOut = copy.loanId !== null || lent.has(bookId);
  const obstacles = obstaclesTo(facts, member, copy, at);
  if (isOut || command.isTakeOver) obstacles.unshift('LOAN_CONFLICT');
  const leeway = leewayUnder(policy, command);
  // No leeway lends a book twice: a take-over has ended the other loan before it comes here.
  const refusal = judge(obstacles, isOut ? { ...leeway, asked: [] } : leeway);
  if (refusal) return refusal;

  const today = dayOf(at, policy.settings.timeZone);
  const { dueOn = dueDay(policy, termsFor(policy, member.category, copy.type), today) } = command;
  const row = {
    id: facts.loanIds[lent.size] as number,
    book_id: bookId,
    member_id: memberId,
    loaned_at: at.toISOString(),
    due_on: dueOn,
    renewals: command.renewals ?? 0,
    overrides: obstacles.length > 0 ? toOverridesColumn(obstacles) : null,
    borrower_grade: member.grade,
    borrower_group: member.group,
  };
  enter(facts, member, copy, row);
  scans.note(bookId, at);
  return { row, copy, hold: facts.holds.get(pair(memberId, copy.titleId)), overridden: obstacles };
}

function enter({ lent, loansOfType }: LendFacts, member: BorrowerFacts, copy: Copy, row: NewLoan) {
  const ofType = pair(member.id, comparable(copy.type));
  lent.set(copy.id, row.id);
  loansOfType.set(ofType, (loansOfType.get(ofType) ?? 0) + 1);
  member.loans++;
  if (member.firstDueOn === null || row.due_on < member.firstDueOn) member.firstDueOn = row.due_on;
}

/**
 * Decides commands in order. It stops before one whose title has had its queue changed by an
 * earlier one: that and the rest are for a next round, on facts loaded anew.
 */
export function decideRound(facts: LendFacts, commands: LendCommand[]): LendDecision[] {
  const decisions: LendDecision[] = [];
  const changedTitles = new Set<number | undefined>();
  for (const command of commands) {
    if (changedTitles.has(facts.copies.get(command.bookId ?? 0)?.titleId)) break;
    const decision = decideLend(facts, command);
    decisions.push(decision);
    if ('row' in decision && (decision.hold || decision.copy.holdId !== null)) {
      changedTitles.add(decision.copy.titleId);
    }
  }
  return decisions;
}
