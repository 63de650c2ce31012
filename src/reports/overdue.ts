import { type SqlBool, sql } from 'kysely';
import { daysOverdue, overdueBefore } from '../circulation/calendar.ts';
import { amongFew, areFew } from '../db/few-rows.ts';
import { joinInOrder } from '../db/planner-hints.ts';
import { page } from '../http/paging.ts';
import { inClass } from '../members/filter.ts';
import { readSettings } from '../settings/library.ts';
import type { Report } from './report.ts';

export const overdue: Report<'GET /reports/overdue'> = async (db, query, now) => {
  const settings = await readSettings(db);
  const isOverdue = sql<SqlBool>`returned_at is null and due_on < ${overdueBefore(settings, now)}`;
  const borrowers = db.selectFrom('loans').select('member_id').where(isOverdue);
  const positions = db
    .selectFrom('members')
    .$call(joinInOrder('loans'))
    .select(['loans.id', 'roll_key'])
    .whereRef('member_id', '=', 'members.id')
    .where(isOverdue)
    .where(inClass(query))
    .$if(await areFew(db, borrowers), (all) => all.where(amongFew(db, 'members.id', borrowers)));
  const order = { id: 'loans.id', text: { column: 'roll_key', field: 'roll_key' } } as const;
  const { items: chosen, next } = await page(positions, query, order);
  const ids = chosen.map(({ id }) => id);
  // Only the page's loans are joined to their books, not all that had to be sorted.
  const items = await db
    .selectFrom('loans')
    .innerJoin('members', 'members.id', 'member_id')
    .innerJoin('books', 'books.id', 'book_id')
    .innerJoin('titles', 'titles.id', 'title_id')
    .select(['loans.id', 'members.id as memberId', 'grade', 'group_name as group', 'number'])
    .select(['name', 'card', 'title', 'volume', 'barcode', 'due_on as dueOn'])
    .select('retired_at as retiredAt')
    .where(db.oneOf('loans.id', ids))
    .orderBy('roll_key')
    .orderBy('loans.id')
    .execute();
  const dueDays = new Set(items.map(({ dueOn }) => dueOn));
  const late = new Map(Array.from(dueDays, (day) => [day, daysOverdue(settings, day, now)]));
  const rows = items.map((loan) =>
    Object.assign(loan, { daysOverdue: Number(late.get(loan.dueOn)) }),
  );
  return { items: rows, next };
};
