import { Type } from '@sinclair/typebox';
import { ReportDay } from '../../shared/api/schemas.ts';
import type { Db } from '../db/db.ts';
import { validate } from '../http/validation.ts';
import { readDayStarts } from '../settings/library.ts';
import { addDays, weekdayOf } from '../time/days.ts';
import { readPeriod } from './period.ts';
import { countAll, type Report } from './report.ts';

const DayCursor = Type.Required(Type.Object({ cursor: ReportDay }));

const NEXT_START = {
  day: (day: string) => addDays(day, 1),
  week: (day: string) => addDays(day, 8 - weekdayOf(day)),
  month: (day: string) => `${addDays(`${day.slice(0, 8)}28`, 4).slice(0, 8)}01`,
};

/** Days, weeks from Monday, or months. The first and the last are cut to the period. */
export function* spans(by: keyof typeof NEXT_START, from: string, to: string) {
  for (let start = from; start <= to; ) {
    const next = NEXT_START[by](start);
    yield { start, end: next > to ? addDays(to, 1) : next };
    start = next;
  }
}

/** Counts each span along the index, which needs no time-zone arithmetic in the database. */
export async function countLoans(
  db: Db,
  by: keyof typeof NEXT_START,
  { from, to }: { from: string; to: string },
  limit = Number.POSITIVE_INFINITY,
) {
  const startOf = await readDayStarts(db);
  const items: { start: string; loans: number }[] = [];
  for (const { start, end } of spans(by, from, to)) {
    if (items.length === limit) return { items, next: start };
    const { loans } = await db
      .selectFrom('loans')
      .select(countAll.as('loans'))
      .where('loaned_at', '>=', startOf(start))
      .where('loaned_at', '<', startOf(end))
      .executeTakeFirstOrThrow();
    items.push({ start, loans });
  }
  return { items, next: null };
}

export const loansOverTime: Report<'GET /reports/loans'> = async (
  db,
  { by = 'month', cursor, limit, ...query },
  now,
) => {
  const period = await readPeriod(db, query, now);
  const from = cursor ? validate(DayCursor, { cursor }).cursor : period.from;
  return { ...period, ...(await countLoans(db, by, { ...period, from }, limit)) };
};
