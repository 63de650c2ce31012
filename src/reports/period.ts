import type { Static } from '@sinclair/typebox';
import type { PeriodQuery } from '../../shared/api/reports.ts';
import type { Db } from '../db/db.ts';
import { invalid } from '../errors/problem.ts';
import { translator } from '../i18n/translator.ts';
import { readMemberSettings } from '../members/settings.ts';
import { readDayStarts, readSettings } from '../settings/library.ts';
import { addDays, dayOf } from '../time/days.ts';
import { assertInOrder } from '../time/ranges.ts';

type Query = Static<typeof PeriodQuery>;

/** The first and last day that a query asks for. An end that is left out is the school year's. */
export function periodOf(query: Query, yearStart: string, today: string) {
  if (query.year && (query.from || query.to)) throw invalid('year', 'yearOrDates');
  assertInOrder('from', query.from, query.to);
  const within = query.to ?? today;
  const year = query.year ?? Number(within.slice(0, 4)) - (within.slice(5) < yearStart ? 1 : 0);
  const from = query.from ?? `${year}-${yearStart}`;
  const to = query.to ?? addDays(`${year + 1}-${yearStart}`, -1);
  if (from > to) throw invalid('from', 'afterEnd', { end: to });
  return { from, to };
}

export async function readPeriod(db: Db, query: Query, now: Date) {
  const { timeZone, language } = await readSettings(db);
  const { schoolYearStart } = await readMemberSettings(db);
  const start = schoolYearStart ?? translator(language).t('reports:usualSchoolYearStart');
  return periodOf(query, start, dayOf(now, timeZone));
}

export async function readLoansInPeriod(db: Db, query: Query, now: Date) {
  const period = await readPeriod(db, query, now);
  const startOf = await readDayStarts(db);
  const loans = db
    .selectFrom('loans')
    .where('loaned_at', '>=', startOf(period.from))
    .where('loaned_at', '<', startOf(addDays(period.to, 1)));
  return { period, loans };
}
