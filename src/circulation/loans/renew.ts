import type { Loan } from '../../../shared/api/loans.ts';
import type { Db } from '../../db/db.ts';
import type { Day } from '../../db/tables/core.ts';
import { Problem } from '../../errors/problem.ts';
import { dayOf } from '../../time/days.ts';
import { type BorrowerFacts, getBorrower, standingObstacles } from '../borrowers.ts';
import { type Copy, lockCopies } from '../copies.ts';
import { Queues } from '../holds/queue.ts';
import { lockMembers } from '../locks.ts';
import { assertNoRefusal, judge, type Leeway, type Obstacle } from '../obstacles.ts';
import { recordOverride, toOverridesColumn } from '../overrides.ts';
import { dueDay, isReached, type Policy, readPolicy, termsFor } from '../rules/policy.ts';
import { findLoan } from './loan.ts';

/** With no limit on renewals, or from an imported 9999-12-31, a year would gain a fifth digit. */
const LAST_RENEWABLE_DAY = '2999-12-31';

interface RenewFacts {
  policy: Policy;
  member: BorrowerFacts;
  copy: Copy;
  loan: Loan;
  queues: Queues;
}

/** A renewal runs on from the due day, so renewing early loses nothing; when late, from today. */
function decideRenewal(facts: RenewFacts, now: Date): { dueOn: Day; obstacles: Obstacle[] } {
  const { policy, member, copy, loan, queues } = facts;
  const terms = termsFor(policy, member.category, copy.type);
  const today = dayOf(now, policy.settings.timeZone);
  const start = loan.daysOverdue > 0 ? today : loan.dueOn;
  const obstacles: Obstacle[] = [];
  const others = queues.waiting(copy.titleId).filter(({ memberId }) => memberId !== member.id);
  if (others.some((waiter) => queues.mayHave(waiter, copy, now))) {
    obstacles.push('WANTED_BY_ANOTHER');
  }
  if (isReached(loan.renewals, terms.maxRenewals)) obstacles.push('RENEWAL_LIMIT_REACHED');
  if (terms.referenceOnly) obstacles.push('REFERENCE_ONLY');
  obstacles.push(...standingObstacles(policy.settings, member, now));

  const inTerm = dueDay(policy, terms, today, start);
  if (inTerm > loan.dueOn || inTerm !== terms.termEndsOn) return { dueOn: inTerm, obstacles };
  const pastTerm = dueDay(policy, { ...terms, termEndsOn: null }, today, start);
  return { dueOn: pastTerm, obstacles: [...obstacles, 'TERM_ENDS'] };
}

async function loadFacts(tx: Db, { id, bookId, memberId }: Loan, now: Date): Promise<RenewFacts> {
  await lockMembers(tx, { ids: memberId === null ? [] : [memberId] });
  const copy = (await lockCopies(tx, [bookId])).get(bookId);
  if (copy?.loanId !== id || memberId === null) throw new Problem('ALREADY_RETURNED');
  const policy = await readPolicy(tx);
  return {
    policy,
    copy,
    member: await getBorrower(tx, memberId),
    loan: (await findLoan(tx, id, now)) as Loan,
    queues: await Queues.load(tx, policy, [copy.titleId]),
  };
}

/** Renews a loan that was read without a lock, and returns it as it then is. */
export async function renew(
  tx: Db,
  seen: Loan,
  { actorId, leeway, now }: { actorId: number; leeway: Leeway; now: Date },
): Promise<Loan> {
  const facts = await loadFacts(tx, seen, now);
  if (facts.loan.dueOn > LAST_RENEWABLE_DAY) throw new Problem('RENEWAL_LIMIT_REACHED');
  const { dueOn, obstacles } = decideRenewal(facts, now);
  assertNoRefusal(judge(obstacles, leeway));

  const { id, bookId, memberId, renewals, overrides, dueOn: due_before } = facts.loan;
  await tx
    .updateTable('loans')
    .set({ due_on: dueOn, renewals: renewals + 1 })
    .set({ overrides: toOverridesColumn([...overrides, ...obstacles]) })
    .where('id', '=', id)
    .execute();
  await tx
    .insertInto('renewals')
    .values({ loan_id: id, renewed_at: now.toISOString(), due_before, due_after: dueOn })
    .execute();
  const target = `/loans/${id}`;
  await recordOverride(tx, obstacles, { at: now, actorId, memberId, bookId, loanId: id, target });
  return (await findLoan(tx, id, now)) as Loan;
}
