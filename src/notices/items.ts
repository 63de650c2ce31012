import { sql } from 'kysely';
import { daysAfter } from '../auth/lifetimes.ts';
import { overdueBefore } from '../circulation/calendar.ts';
import type { Db } from '../db/db.ts';
import { forPartialIndex } from '../db/planner-hints.ts';
import type { NoticeKind } from '../db/tables/notices.ts';
import { readSettings } from '../settings/library.ts';
import { addDays, dayOf } from '../time/days.ts';
import { noticeSection } from './settings.ts';

/** An older take-over is no news, as when mail is first set up. */
const TAKE_OVER_NEWS_DAYS = 7;

/** What decides, at one instant, which notices are due. */
export async function readNoticeContext(db: Db, now: Date) {
  const library = await readSettings(db);
  const notices = await noticeSection.read(db);
  return { now, today: dayOf(now, library.timeZone), library, notices };
}

export type NoticeContext = Awaited<ReturnType<typeof readNoticeContext>>;

/** A loan or a hold that calls for a notice. */
interface Item {
  id: number;
  member_id: number;
  book_id: number;
  /** The due date, or the last on which to collect it. */
  day: string;
}

/** A take-over that came in a file was told, if at all, where it happened. */
const IS_NOT_IMPORTED = sql<boolean>`coalesce(return_channel, channel) != 'import'`;

function selectItems(db: Db, kind: NoticeKind, { now, today, library, notices }: NoticeContext) {
  const loans = db.selectFrom('loans').select(['id', 'member_id', 'book_id', 'due_on as day']);
  const open = loans.where('returned_at', 'is', null);
  switch (kind) {
    case 'due-soon':
      return open
        .where('due_on', '>=', today)
        .where('due_on', '<=', addDays(today, notices.dueSoonDays));
    case 'overdue':
      return open.where('due_on', '<', overdueBefore(library, now));
    case 'taken-over':
      return loans
        .where('ended_as', '=', forPartialIndex('taken-over'))
        .where(IS_NOT_IMPORTED)
        .where('returned_at', '>', daysAfter(now, -TAKE_OVER_NEWS_DAYS).toISOString());
    case 'hold-ready':
      return db
        .selectFrom('holds')
        .select(['id', 'member_id', 'book_id', 'expires_on as day'])
        .where('status', '=', forPartialIndex('ready'));
  }
}

/** The one definition of each list, for mail and paper alike, as a table named `item`. */
export const itemsOf = (db: Db, kind: NoticeKind, context: NoticeContext) =>
  sql<Item>`${selectItems(db, kind, context)}`.as('item');
