import { Type } from '@sinclair/typebox';
import type { Db } from '../db/db.ts';
import { Day } from '../http/schemas.ts';
import { readSettings } from '../settings/library.ts';

/** A day that a query may ask about. */
export const ReportDay = Type.Optional({ ...Day, pattern: '^(19|20|21)' });

/** Gives the instant at which a day begins in the library, which is not always at midnight. */
export async function dayStarts(db: Db) {
  const { timeZone } = await readSettings(db);
  const { Temporal } = await import('temporal-polyfill');
  return (day: string) =>
    new Date(
      Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds,
    ).toISOString();
}
