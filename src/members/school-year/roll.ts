import { isStaff } from '../../../shared/api/access.ts';
import { MAX_ROLL, type Roll } from '../../../shared/api/school-years.ts';
import type { Db } from '../../db/db.ts';
import { problem } from '../../errors/problem.ts';
import { entityTag } from '../../http/responses.ts';
import { withOpenLoans } from '../open-loans.ts';
import { guessPupils } from './pupils.ts';
import { findChanges, findRecentYear } from './years.ts';

/** The present members who have a grade or a group. The version changes with who is where. */
export async function readRoll(db: Db) {
  const members = await db
    .selectFrom('members')
    .select(['id', 'grade', 'group_name as group', 'number', 'name', 'card', 'category', 'role'])
    .where('retired_at', 'is', null)
    .where((eb) => eb('grade', 'is not', null).or('group_name', 'is not', null))
    .orderBy('roll_key')
    .orderBy('id')
    .limit(MAX_ROLL + 1)
    .execute();
  if (members.length > MAX_ROLL) throw problem('TOO_MANY_MEMBERS', 'limit', { max: MAX_ROLL });
  const places = members
    .toSorted((a, b) => a.id - b.id)
    .map(({ id, grade, group, category, role }) => [id, grade, group, category, role]);
  return { members, version: entityTag(JSON.stringify(places)).slice(1, -1) };
}

async function findLeaversWithBooks(db: Db, yearId: number) {
  const leavers = await db
    .selectFrom('school_year_changes')
    .innerJoin('members', 'members.id', 'member_id')
    .select(['members.id', 'grade', 'group_name as group', 'number', 'name', 'card'])
    .select('retired_at as retiredAt')
    .where('school_year_id', '=', yearId)
    .where('change', '=', 'retired')
    .where('retired_at', 'is not', null)
    .orderBy('roll_key')
    .orderBy('members.id')
    .execute();
  return (await withOpenLoans(db, leavers)).filter(({ loans }) => loans.length > 0);
}

export async function describeRoll(db: Db, now: Date): Promise<Roll> {
  const { members, version } = await readRoll(db);
  const pupils = guessPupils(members);
  const guessed = members.map((member) => {
    const { role: _, ...shown } = member;
    return { ...shown, isStaff: isStaff(member), isPupil: pupils.has(member) };
  });
  const year = await findRecentYear(db, now);
  const recent = year && {
    ...year,
    changedSince: (await findChanges(db, year)).changedSince,
    leaversWithBooks: await findLeaversWithBooks(db, year.id),
  };
  return { version, recent: recent ?? null, members: await withOpenLoans(db, guessed) };
}
