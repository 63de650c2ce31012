import { recordActions } from '../../audit/record.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { Problem } from '../../errors/problem.ts';
import { dayOf } from '../../time/days.ts';
import { getBorrower, membershipObstacles } from '../borrowers.ts';
import { copiesOfTitles, hasTitle } from '../copies.ts';
import { findParties } from '../loans/loan.ts';
import { judge, type Obstacle, type Overrides } from '../overrides.ts';
import { overrideEntries } from '../reactions/audit.ts';
import { isReached, readPolicy, termsFor } from '../rules/policy.ts';
import { findOpenHolds } from './hold.ts';
import { serveFromShelves } from './queue.ts';

export interface HoldCommand {
  memberId: number;
  titleId: number;
  actorId: number;
  overrides: Overrides;
  now: Date;
}

type Wish = Pick<HoldCommand, 'memberId' | 'titleId' | 'now'>;

/** Refuses outright what no override can allow. */
export async function findHoldObstacles(tx: Db, { memberId, titleId, now }: Wish) {
  if (!(await hasTitle(tx, titleId))) throw new Problem('TITLE_NOT_FOUND');
  const member = await getBorrower(tx, memberId);
  const holds = await findOpenHolds(tx, [memberId]);
  const same = holds.find((hold) => hold.titleId === titleId);
  if (same) throw new Problem({ code: 'ALREADY_HELD', holdId: same.id });
  const copies = await copiesOfTitles(tx, [titleId]);
  const loanIds = copies.flatMap(({ loanId }) => loanId ?? []);
  const loans = await findParties(tx, loanIds);
  if (loans.some((loan) => loan?.memberId === memberId)) throw new Problem('ALREADY_BORROWED');

  const policy = await readPolicy(tx);
  const obstacles: Obstacle[] = membershipObstacles(member, dayOf(now, policy.settings.timeZone));
  const terms = (type: string | null) => termsFor(policy, member.category, type);
  if (!copies.some(({ state, type }) => state === 'circulating' && !terms(type).referenceOnly)) {
    obstacles.push('NOT_HOLDABLE');
  }
  if (isReached(holds.length, terms(null).maxHolds)) obstacles.push('HOLD_LIMIT_REACHED');
  return obstacles;
}

export async function placeHold(tx: Db, command: HoldCommand): Promise<number> {
  const { memberId, titleId, actorId, overrides, now } = command;
  await lock(tx, { members: [memberId], titles: [titleId], allCopies: true });
  const obstacles = await findHoldObstacles(tx, command);
  const verdict = judge(obstacles, overrides);
  if (verdict) throw new Problem(verdict.refusal);
  const id = await tx.insertOne('holds', {
    title_id: titleId,
    member_id: memberId,
    placed_at: now.toISOString(),
  });
  await serveFromShelves(tx, [titleId], now);
  const about = { at: now, actorId, memberId, target: `/holds/${id}` };
  await recordActions(tx, overrideEntries(obstacles, about));
  return id;
}
