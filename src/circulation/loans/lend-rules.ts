import assert from 'node:assert';
import { type Refused, refused } from '../../errors/refused.ts';
import { dayOf } from '../../time/days.ts';
import { type BorrowerFacts, standingObstacles } from '../borrowers.ts';
import { openDayAfter } from '../calendar.ts';
import type { LendCommand } from '../commands.ts';
import type { Copy } from '../copies.ts';
import type { Lent } from '../events.ts';
import type { OpenHold } from '../holds/hold.ts';
import { judge, NO_OVERRIDES, type Obstacle, type Overrides, TAKE_OVER } from '../overrides.ts';
import {
  comparable,
  dueDay,
  isReached,
  type Policy,
  type Terms,
  termsFor,
} from '../rules/policy.ts';
import { whyHelperMayNot } from './backdating.ts';
import { type LateScan, type LatestScans, timeOfScan } from './scan-order.ts';

export interface LendFacts {
  policy: Policy;
  members: ReadonlyMap<number, BorrowerFacts>;
  copies: ReadonlyMap<number, Copy>;
  /** The borrowers' own. */
  holds: readonly OpenHold[];
  /** The borrowers' open loans. Loaded only where a rule limits a type. */
  typesOut: readonly { memberId: number | null; type: string | null }[];
  latestScans: LatestScans;
  /** An unused id for each copy. */
  loanIds: readonly number[];
  /** The copy whose loan has just been ended for the sake of this one. */
  takenOverId?: number | undefined;
}

/** The copy is out, on the loan `openLoanId`. */
export type Conflict = Refused & { memberId: number; now: Date; openLoanId: number };

export type LendDecision = Lent | LateScan | Refused | Conflict;

/** A member may take a copy over only on unstaffed shelves; elsewhere, asking counts for nothing. */
export function overridesUnder(
  { settings }: Policy,
  { channel, overrides }: LendCommand,
): Overrides {
  if (channel !== 'self-service') return overrides;
  return settings.unstaffed ? { asked: overrides.asked, allowed: TAKE_OVER } : NO_OVERRIDES;
}

/** `own` are the loans that the member was given earlier in the batch. */
function memberObstacles(
  facts: LendFacts,
  loan: Pick<Lent, 'member' | 'copy' | 'at'>,
  terms: Terms,
  own: Lent[],
) {
  const { member, copy, at } = loan;
  const firstDueOn = own.reduce(
    (first, { dueOn }) => (first && first < dueOn ? first : dueOn),
    member.firstDueOn,
  );
  const obstacles = standingObstacles(
    facts.policy.settings,
    { ...member, firstDueOn },
    at,
    facts.policy.timeDoubt,
  );
  const types = [
    ...facts.typesOut.filter(({ memberId }) => memberId === member.id),
    ...own.map((lent) => lent.copy),
  ];
  const ofType = types.filter(({ type }) => comparable(type) === comparable(copy.type)).length;
  if (isReached(member.loans + own.length, terms.maxLoans) || isReached(ofType, terms.maxOfType)) {
    obstacles.push('LOAN_LIMIT_REACHED');
  }
  return obstacles;
}

function copyObstacles(copy: Copy, hold: OpenHold | undefined, terms: Terms): Obstacle[] {
  const obstacles: Obstacle[] = [];
  if (copy.holdId !== null && copy.holdId !== hold?.id) obstacles.push('HELD_FOR_ANOTHER');
  if (copy.state !== 'circulating') obstacles.push('BOOK_NOT_CIRCULATING');
  if (terms.referenceOnly) obstacles.push('REFERENCE_ONLY');
  return obstacles;
}

const copyOf = ({ copies }: LendFacts, { item }: LendCommand) =>
  item.kind === 'copy' ? copies.get(item.bookId) : undefined;

/** A loan that a helper records is never overdue on arrival, or its return could suspend the reader. */
function dueDayOf(policy: Policy, terms: Terms, { byHelper, now }: LendCommand, at: Date) {
  const { settings } = policy;
  const dueOn = dueDay(policy, terms, dayOf(at, settings.timeZone));
  if (!byHelper) return dueOn;
  const today = dayOf(now, settings.timeZone);
  return dueOn < today ? openDayAfter(settings, today, 0) : dueOn;
}

/** Refuses a command whoever or whatever it is for. */
export function checkBorrower(
  { policy, members }: Pick<LendFacts, 'policy' | 'members'>,
  command: LendCommand,
) {
  if (command.channel === 'self-service' && !policy.settings.selfService)
    return refused('SELF_SERVICE_OFF');
  return members.get(command.memberId) ?? refused('MEMBER_NOT_FOUND');
}

/** What a command comes to, after the `earlier` loans of its batch. */
export function decideLend(
  facts: LendFacts,
  earlier: readonly Lent[],
  command: LendCommand,
): LendDecision {
  const { policy } = facts;
  const [member, copy] = [checkBorrower(facts, command), copyOf(facts, command)];
  if ('refusal' in member) return member;
  if (!copy) return refused('BOOK_NOT_FOUND');
  const at = command.imported?.loanedAt ?? timeOfScan(command, copy.id, facts.latestScans, earlier);
  const late = { kind: 'late', command, bookId: copy.id, memberId: member.id } as const;
  if (!at) return { ...late, reason: 'overtaken' };
  const { byHelper, actorId, now } = command;
  const reason =
    byHelper &&
    whyHelperMayNot(policy.settings, { scan: 'checkout', at, now, isOwn: member.id === actorId });
  if (reason) return { ...late, reason };

  const terms = termsFor(policy, member.category, copy.type);
  const hold = facts.holds.find(
    (own) => own.memberId === member.id && own.titleId === copy.titleId,
  );
  const own = earlier.filter((lent) => lent.member.id === member.id);
  const obstacles = copyObstacles(copy, hold, terms).concat(
    memberObstacles(facts, { member, copy, at }, terms, own),
  );
  const openLoanId = copy.loanId ?? earlier.find((lent) => lent.copy.id === copy.id)?.loanId;
  if (openLoanId || facts.takenOverId === copy.id) obstacles.unshift('LOAN_CONFLICT');

  const overrides = overridesUnder(policy, command);
  // No override lends a copy twice: a take-over has ended the other loan before it comes here.
  const refusal = judge(obstacles, openLoanId ? { ...overrides, asked: [] } : overrides);
  if (refusal)
    return openLoanId ? { memberId: member.id, now: command.now, openLoanId, ...refusal } : refusal;

  const loanId = facts.loanIds[earlier.length];
  assert(loanId, 'There is an id for each copy.');
  const dueOn = command.dueOn ?? dueDayOf(policy, terms, command, at);
  return { kind: 'lent', command, loanId, member, copy, at, dueOn, hold, overridden: obstacles };
}

/**
 * Decides commands in order. It stops before one whose title has had its queue changed by an
 * earlier one: that and the rest are for a next round, on facts loaded anew.
 */
export function decideLends(facts: LendFacts, commands: readonly LendCommand[]) {
  const decisions: LendDecision[] = [];
  const events: Lent[] = [];
  const changedTitles = new Set<number | undefined>();
  for (const command of commands) {
    if (changedTitles.has(copyOf(facts, command)?.titleId)) break;
    const decision = decideLend(facts, events, command);
    decisions.push(decision);
    if (decision.kind !== 'lent') continue;
    events.push(decision);
    if (decision.hold || decision.copy.holdId !== null) changedTitles.add(decision.copy.titleId);
  }
  return { decisions, events };
}
