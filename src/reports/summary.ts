import { sql } from 'kysely';
import { overdueBefore } from '../circulation/calendar.ts';
import type { Db } from '../db/db.ts';
import { forPartialIndex } from '../db/planner-hints.ts';
import { readSettings } from '../settings/library.ts';
import { addDays, dayOf } from '../time/days.ts';
import { isHeld } from './holdings.ts';
import { countLoans } from './loans-over-time.ts';
import { countAll } from './report.ts';

const DAYS_SHOWN = 30;

export async function readSummary(db: Db, now: Date) {
  const settings = await readSettings(db);
  const today = dayOf(now, settings.timeZone);
  const total = countAll.as('total');
  const open = db.selectFrom('loans').select(total).where('returned_at', 'is', null);
  const members = db.selectFrom('members').select(total).where('retired_at', 'is', null);
  const holds = db.selectFrom('holds').select(total);
  const totals = await db
    .selectFrom('books')
    .where('deleted_at', 'is', null)
    .where(isHeld)
    .select([
      sql<number>`count(distinct title_id)`.as('titles'),
      countAll.as('books'),
      sql<number>`${members}`.as('members'),
      sql<number>`${open}`.as('onLoan'),
      sql<number>`${open.where('due_on', '<', overdueBefore(settings, now))}`.as('overdue'),
      sql<number>`${open.where('due_on', '=', today)}`.as('dueToday'),
      sql<number>`${holds.where('status', '=', forPartialIndex('waiting'))}`.as('holdsWaiting'),
      sql<number>`${holds.where('status', '=', forPartialIndex('ready'))}`.as('holdsReady'),
    ])
    .executeTakeFirstOrThrow();
  const from = addDays(today, 1 - DAYS_SHOWN);
  const { items } = await countLoans(db, 'day', { from, to: today });
  const loansByDay = items.map(({ start, loans }) => ({ day: start, loans }));
  return { today, ...totals, loansToday: Number(loansByDay.at(-1)?.loans), loansByDay };
}
