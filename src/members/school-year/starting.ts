import { isStaff } from '../../../shared/api/access.ts';
import { textOrNull } from '../../../shared/api/schemas.ts';
import type { NewYear } from '../../../shared/api/school-years.ts';
import { byId } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { invalid, Problem, problem } from '../../errors/problem.ts';
import type { Lifecycle } from '../../lifecycle/steps.ts';
import { retireMembers } from '../retiring.ts';
import { updateMembers } from '../writing.ts';
import { readRoll } from './roll.ts';
import { findRecentYear, lockYears, recentSince } from './years.ts';

type Members = Awaited<ReturnType<typeof readRoll>>['members'];

/** Where each pupil of the plan is, and will be. A leaver keeps their last class and number. */
function changesOf({ moves, leavers, keepNumbers }: NewYear, roll: Members) {
  const unplanned = byId(roll.filter((member) => !isStaff(member)));
  function take(field: string, id: number) {
    const pupil = unplanned.get(id);
    if (!pupil) throw invalid(field, 'pupilOnce');
    unplanned.delete(id);
    return {
      member_id: id,
      old_grade: pupil.grade,
      old_group: pupil.group,
      old_number: pupil.number,
    };
  }
  const moved = moves.flatMap(({ ids, grade, group }, index) =>
    ids.map((id) => {
      const old = take(`moves.${index}.ids`, id);
      const place = { new_grade: textOrNull(grade), new_group: textOrNull(group) };
      const new_number = keepNumbers ? old.old_number : null;
      return { ...old, ...place, new_number, change: 'moved' as const };
    }),
  );
  const retired = leavers.map((id) => {
    const old = take('leavers', id);
    const place = { new_grade: old.old_grade, new_group: old.old_group };
    return { ...old, ...place, new_number: old.old_number, change: 'retired' as const };
  });
  return { moved, retired };
}

/** Years that can no longer be undone need not say who was where. */
function forgetOldChanges(tx: Db, now: Date) {
  const old = tx.selectFrom('school_years').select('id').where('started_at', '<', recentSince(now));
  return tx.deleteFrom('school_year_changes').where('school_year_id', 'in', old).execute();
}

/** Changes just the pupils that the plan names, and only if the roll is as the planner saw it. */
export async function startYear(tx: Db, lifecycle: Lifecycle, plan: NewYear, now: Date) {
  const members = [...plan.moves.flatMap(({ ids }) => ids), ...plan.leavers];
  if (members.length === 0) throw invalid('moves', 'somePupil');
  await lockYears(tx);
  const recent = await findRecentYear(tx, now);
  if (recent && recent.id !== plan.after) throw new Problem('SCHOOL_YEAR_STARTED');
  const roll = await lock(tx, { members }, () => readRoll(tx));
  if (roll.version !== plan.version) throw problem('PRECONDITION_FAILED', 'otherClasses');

  const { moved, retired } = changesOf(plan, roll.members);
  const places = moved.map((row) => {
    return {
      id: row.member_id,
      grade: row.new_grade,
      group: row.new_group,
      number: row.new_number,
    };
  });
  await updateMembers(tx, places, now);
  await retireMembers(tx, lifecycle, plan.leavers, now);

  await forgetOldChanges(tx, now);
  const id = await tx.insertOne('school_years', {
    started_at: now.toISOString(),
    moved: moved.length,
    retired: retired.length,
  });
  const changes = [...moved, ...retired].map((row) => ({ ...row, school_year_id: id }));
  await tx.insertRows('school_year_changes', changes).execute();
  return { id, count: changes.length };
}
