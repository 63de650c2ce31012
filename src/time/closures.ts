import type { Day } from '../db/tables/core.ts';
import { addDays } from './days.ts';

/** Any leap year, in which every yearly day exists. */
const LEAP_YEAR = '2000';

const isDay = (text: string) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;

/** The test for the days of one `closedDates` entry, or undefined where that is not well written. */
export function readClosure(text: string): ((day: Day) => boolean) | undefined {
  // ISO 8601 writes a yearly day as --MM-DD.
  const ends = text.split('/').map((end) => end.trim().replace(/^--/, ''));
  const [first = '', last = first] = ends;
  if (ends.length > 2) return undefined;
  if (ends.every(isDay)) return first <= last ? (day) => first <= day && day <= last : undefined;
  if (!ends.every((end) => isDay(`${LEAP_YEAR}-${end}`))) return undefined;
  return first <= last
    ? (day) => first <= day.slice(5) && day.slice(5) <= last
    : (day) => first <= day.slice(5) || day.slice(5) <= last;
}
