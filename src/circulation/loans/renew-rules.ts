import type { Loan } from '../../../shared/api/loans.ts';
import { type Refused, refused } from '../../errors/refused.ts';
import { dayOf } from '../../time/days.ts';
import { type BorrowerFacts, standingObstacles } from '../borrowers.ts';
import type { RenewCommand } from '../commands.ts';
import type { Copy } from '../copies.ts';
import type { Renewed } from '../events.ts';
import { mayHave, type Queues } from '../holds/queue-rules.ts';
import { judge, type Obstacle } from '../overrides.ts';
import { dueDay, isReached, type Policy, termsFor } from '../rules/policy.ts';

/** With no limit on renewals, or from an imported 9999-12-31, a year would gain a fifth digit. */
const LAST_RENEWABLE_DAY = '2999-12-31';

export interface RenewFacts {
  policy: Policy;
  member: BorrowerFacts;
  copy: Copy;
  loan: Loan;
  queues: Queues;
}

/** A renewal runs on from the due date, so renewing early loses nothing; when late, from today. */
export function decideRenewal(facts: RenewFacts, command: RenewCommand): Renewed | Refused {
  const { policy, member, copy, loan, queues } = facts;
  const { now, overrides } = command;
  if (loan.dueOn > LAST_RENEWABLE_DAY) return refused('RENEWAL_LIMIT_REACHED');
  const terms = termsFor(policy, member.category, copy.type);

  const obstacles: Obstacle[] = [];
  const others = queues.get(copy.titleId)?.filter(({ memberId }) => memberId !== member.id);
  if (others?.some((waiter) => mayHave(policy, waiter, copy, now)))
    obstacles.push('WANTED_BY_ANOTHER');
  if (isReached(loan.renewals, terms.maxRenewals)) obstacles.push('RENEWAL_LIMIT_REACHED');
  if (terms.referenceOnly) obstacles.push('REFERENCE_ONLY');
  obstacles.push(...standingObstacles(policy.settings, member, now, policy.timeDoubt));

  const today = dayOf(now, policy.settings.timeZone);
  const start = loan.daysOverdue > 0 ? today : loan.dueOn;
  let dueOn = dueDay(policy, terms, today, start);
  if (dueOn === terms.termEndsOn && dueOn <= loan.dueOn) {
    obstacles.push('TERM_ENDS');
    dueOn = dueDay(policy, { ...terms, termEndsOn: null }, today, start);
  }
  return (
    judge(obstacles, overrides) ?? { kind: 'renewed', command, loan, dueOn, overridden: obstacles }
  );
}
