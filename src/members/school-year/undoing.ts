import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { problem } from '../../errors/problem.ts';
import type { Lifecycle } from '../../lifecycle/steps.ts';
import { undoRetirement } from '../retiring.ts';
import { updateMembers } from '../writing.ts';
import { findChanges, findRecentYear, getYear, lockYears } from './years.ts';

/** Puts back every pupil who is still as the new year left them. */
export async function undoYear(tx: Db, lifecycle: Lifecycle, id: number, now: Date) {
  await lockYears(tx);
  const year = await getYear(tx, id);
  if (year.undoneAt !== null) throw problem('CANNOT_UNDO', 'yearUndone');
  if ((await findRecentYear(tx, now))?.id !== id) throw problem('CANNOT_UNDO', 'yearPast');
  const pupils = await tx
    .selectFrom('school_year_changes')
    .select('member_id')
    .where('school_year_id', '=', id)
    .execute();
  const members = pupils.map(({ member_id }) => member_id);
  const { intact, changedSince } = await lock(tx, { members }, () => findChanges(tx, year));

  const places = intact.map((row) => {
    return {
      id: row.member_id,
      grade: row.old_grade,
      group: row.old_group,
      number: row.old_number,
    };
  });
  await updateMembers(tx, places, now);
  const leavers = intact.filter((row) => row.change === 'retired').map((row) => row.member_id);
  const holds = await undoRetirement(tx, lifecycle, leavers, year.startedAt, now);

  await tx.deleteFrom('school_year_changes').where('school_year_id', '=', id).execute();
  const undone_at = now.toISOString();
  await tx.updateTable('school_years').set({ undone_at }).where('id', '=', id).execute();
  const erased = year.moved + year.retired - intact.length - changedSince.length;
  return { restored: intact.length, changedSince, erased, ...holds };
}
