import type { Static } from '@sinclair/typebox';
import type { PeriodQuery } from '../../shared/api/reports.ts';
import type { Db } from '../db/db.ts';
import { invalid } from '../errors/problem.ts';
import { translator } from '../i18n/translator.ts';
import { readMemberSettings } from '../members/settings.ts';
import { readSettings } from '../settings/library.ts';
import { dayStarts } from '../time/day-starts.ts';
import { addDays, dayOf } from '../time/days.ts';

/** The first and last day that a query asks for. An end that is left out is the school year's. */
export async function readPeriod(db: Db, query: Static<typeof PeriodQuery>, now: Date) {
  if (query.year && (query.from || query.to)) throw invalid('year', 'yearOrDates');
  const { timeZone, language } = await readSettings(db);
  const start =
    (await readMemberSettings(db)).schoolYearStart ??
    translator(language).t('reports:usualSchoolYearStart');
  const today = dayOf(now, timeZone);
  const within = query.to ?? today;
  const year = query.year ?? Number(within.slice(0, 4)) - (within.slice(5) < start ? 1 : 0);
  const from = query.from ?? `${year}-${start}`;
  const to = query.to ?? addDays(`${year + 1}-${start}`, -1);
  if (from > to) throw invalid('from', 'afterEnd', { end: to });
  return { from, to };
}

/** The loans that were made from the start of one day to the end of another. */
export async function loansWithin(db: Db, { from, to }: { from: string; to: string }) {
  const startOf = await dayStarts((await readSettings(db)).timeZone);
  return {
    loans: db
      .selectFrom('loans')
      .where('loaned_at', '>=', startOf(from))
      .where('loaned_at', '<', startOf(addDays(to, 1))),
  };
}
