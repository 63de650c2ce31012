import { hasAccess } from '../../shared/api/access.ts';
import type { Db } from '../db/db.ts';
import { lock } from '../db/locks.ts';
import { Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { getBorrower, standingObstacles } from './borrowers.ts';
import { selectHolds } from './holds/hold.ts';
import { selectLoans, showLoans } from './loans/loan.ts';
import { isReached, readPolicy, termsFor } from './rules/policy.ts';
import { liftSuspensions } from './suspensions.ts';

/** The desk shows no more of one member's loans or holds; `GET /loans` pages through all. */
const MAX_LISTED = 1000;

/** What a member has out and on hold, and whether they may borrow more. */
export async function getAccount(db: Db, memberId: number, now: Date) {
  const [member, policy] = [await getBorrower(db, memberId), await readPolicy(db)];
  const rows = await selectLoans(db)
    .where('loans.member_id', '=', memberId)
    .where('returned_at', 'is', null)
    .orderBy('due_on')
    .limit(MAX_LISTED)
    .execute();
  const loans = await showLoans(db, rows, now);
  const holds = await selectHolds(db)
    .where('member_id', '=', memberId)
    .where('ended_at', 'is', null)
    .orderBy('holds.title_id')
    .limit(MAX_LISTED)
    .execute();
  const { maxLoans } = termsFor(policy, member.category, null);
  const obstacles = standingObstacles(policy.settings, member, now, policy.timeDoubt);
  if (isReached(member.loans, maxLoans)) obstacles.push('LOAN_LIMIT_REACHED');
  const standing = {
    loans: member.loans,
    maxLoans,
    overdue: loans.filter(({ daysOverdue }) => daysOverdue > 0).length,
    holds: holds.length,
    suspendedUntil: obstacles.includes('MEMBER_SUSPENDED') ? member.suspendedUntil : null,
    obstacles,
  };
  return { standing, loans, holds };
}

export function standingRoutes(api: Api) {
  api.read('GET /members/:id/standing', async (db, { actor, params: { id }, now }) => {
    if (id !== actor.id && !hasAccess(actor, 'desk')) throw new Problem('FORBIDDEN');
    return (await getAccount(db, id, now)).standing;
  });

  api.write('DELETE /members/:id/suspension', async (tx, { params: { id }, now }) => {
    await lock(tx, { members: [id] }, () => getBorrower(tx, id));
    await liftSuspensions(tx, id, now);
    return { event: { memberId: id } };
  });
}
