import { isStaff } from '../../../shared/api/access.ts';
import { daysAfter } from '../../auth/lifetimes.ts';
import type { Db } from '../../db/db.ts';
import { orRefuse } from '../../errors/problem.ts';

/** Longer than any summer, and shorter than the time to the next. */
const RECENT_DAYS = 270;

/** For so long, a new year can be undone, and another must be asked for on purpose. */
export const recentSince = (now: Date) => daysAfter(now, -RECENT_DAYS).toISOString();

/** Take it before locking members, so that two tabs or colleagues take turns. */
export const lockYears = (tx: Db) => tx.lockName('school years');

const selectYears = (db: Db) =>
  db
    .selectFrom('school_years')
    .select(['id', 'started_at as startedAt', 'moved', 'retired', 'undone_at as undoneAt']);

export const getYear = async (db: Db, id: number) =>
  orRefuse(await selectYears(db).where('id', '=', id).executeTakeFirst(), 'SCHOOL_YEAR_NOT_FOUND');

/** The latest that was not undone, if it is recent. */
export async function findRecentYear(db: Db, now: Date) {
  const standing = selectYears(db).where('undone_at', 'is', null);
  const latest = await standing.orderBy('id', 'desc').limit(1).executeTakeFirst();
  return latest && latest.startedAt >= recentSince(now) ? latest : undefined;
}

/** A new year's pupils: those who are still as it left them, and those who are not. */
export async function findChanges(db: Db, year: { id: number; startedAt: string }) {
  const rows = await db
    .selectFrom('school_year_changes')
    .innerJoin('members', 'members.id', 'member_id')
    .selectAll('school_year_changes')
    .select(['grade', 'group_name as group', 'number', 'name', 'card', 'role'])
    .select('retired_at as retiredAt')
    .where('school_year_id', '=', year.id)
    .orderBy('roll_key')
    .orderBy('member_id')
    .execute();
  const isIntact = (row: (typeof rows)[number]) =>
    row.grade === row.new_grade &&
    row.group === row.new_group &&
    row.number === row.new_number &&
    row.retiredAt === (row.change === 'retired' ? year.startedAt : null) &&
    !isStaff(row);
  const changedSince = rows
    .filter((row) => !isIntact(row))
    .map(({ member_id: id, grade, group, number, name, card, retiredAt }) => {
      return { id, grade, group, number, name, card, retiredAt };
    });
  return { intact: rows.filter(isIntact), changedSince };
}
