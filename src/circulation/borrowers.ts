import type { Static } from '@sinclair/typebox';
import { sql } from 'kysely';
import type { LibrarySettings } from '../../shared/api/settings.ts';
import type { Standing } from '../../shared/api/standing.ts';
import { byId, preparedForIds } from '../db/by-id.ts';
import type { Db } from '../db/db.ts';
import type { Day, Instant } from '../db/tables/core.ts';
import { orRefuse } from '../errors/problem.ts';
import { dayOf } from '../time/days.ts';
import { daysOverdue } from './calendar.ts';
import { forLateness, forSuspension, type TimeDoubt } from './certain-time.ts';
import { memberSuspendedUntil } from './suspensions.ts';

export interface Membership {
  category: string | null;
  expiresOn: Day | null;
  blockedAt: Instant | null;
  retiredAt: Instant | null;
}

/** A member as the lending rules see them. */
export interface BorrowerFacts extends Membership {
  id: number;
  grade: string | null;
  group: string | null;
  loans: number;
  firstDueOn: Day | null;
  suspendedUntil: Day | null;
}

export const MEMBERSHIP = [
  'members.category',
  'members.expires_on as expiresOn',
  'members.blocked_at as blockedAt',
  'members.retired_at as retiredAt',
] as const;

const openLoans = sql`from loans where member_id = members.id and returned_at is null`;

const selectBorrowers = preparedForIds((db, ids) =>
  db
    .selectFrom('members')
    .select(['id', 'grade', 'group_name as group', ...MEMBERSHIP])
    .select([
      sql<number>`(select count(*) ${openLoans})`.as('loans'),
      sql<Day | null>`(select due_on ${openLoans} order by due_on limit 1)`.as('firstDueOn'),
      memberSuspendedUntil.as('suspendedUntil'),
    ])
    .where(db.oneOf('id', ids))
    .where('erased_at', 'is', null),
);

export const findBorrowers = async (db: Db, ids: number[]): Promise<Map<number, BorrowerFacts>> =>
  byId(await selectBorrowers(db, ids));

export const getBorrower = async (db: Db, id: number) =>
  orRefuse((await findBorrowers(db, [id])).get(id), 'MEMBER_NOT_FOUND');

/** Why a member may not use the library at all. */
export function membershipObstacles(member: Membership, today: Day) {
  const obstacles: Static<typeof Standing>['obstacles'] = [];
  if (member.retiredAt !== null) obstacles.push('MEMBER_RETIRED');
  if (member.blockedAt !== null) obstacles.push('MEMBER_BLOCKED');
  if (member.expiresOn !== null && member.expiresOn < today) obstacles.push('MEMBER_EXPIRED');
  return obstacles;
}

/** Why a member may not borrow or renew anything just now. */
export function standingObstacles(
  settings: LibrarySettings,
  member: BorrowerFacts,
  at: Date,
  doubt?: TimeDoubt,
) {
  const { firstDueOn, suspendedUntil } = member;
  const today = dayOf(at, settings.timeZone);
  const obstacles = membershipObstacles(member, today);
  const servedTo = dayOf(forSuspension(at, doubt), settings.timeZone);
  if (settings.lateness === 'suspend' && suspendedUntil !== null && servedTo <= suspendedUntil) {
    obstacles.push('MEMBER_SUSPENDED');
  }
  const lateAt = forLateness(at, doubt);
  if (settings.lateness !== 'none' && firstDueOn && daysOverdue(settings, firstDueOn, lateAt) > 0) {
    obstacles.push('MEMBER_HAS_OVERDUE');
  }
  return obstacles;
}
