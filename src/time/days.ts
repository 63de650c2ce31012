import type { Day } from '../db/tables/core.ts';

export const MINUTE_MS = 60 * 1000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

/** It writes days and hours as ISO 8601 does. */
const ISO_LOCALE = 'sv-SE';

/** A formatter is slow to make, and a library has one time zone. */
let cached: { timeZone: string; format: Intl.DateTimeFormat } | undefined;

function dayFormat(timeZone: string) {
  if (cached?.timeZone !== timeZone) {
    cached = { timeZone, format: new Intl.DateTimeFormat(ISO_LOCALE, { timeZone }) };
  }
  return cached.format;
}

/** These mean different things to different people: `Intl` would take `BST` for Bangladesh. */
const ABBREVIATION = /^(?!UTC|GMT)[a-z]{3}$/i;

export function isTimeZone(name: string): boolean {
  if (ABBREVIATION.test(name)) return false;
  try {
    dayFormat(name);
    return true;
  } catch {
    return false;
  }
}

/** Formatting is slow too, and the requests of one second all fall on one day. */
let latest = { second: Number.NaN, timeZone: '', day: '' };

export function dayOf(instant: Date, timeZone: string): Day {
  const second = Math.floor(instant.getTime() / 1000);
  if (latest.second !== second || latest.timeZone !== timeZone) {
    latest = { second, timeZone, day: dayFormat(timeZone).format(instant) };
  }
  return latest.day;
}

export const hourOf = (instant: Date, timeZone: string) =>
  Number(instant.toLocaleString(ISO_LOCALE, { timeZone, hour: 'numeric', hourCycle: 'h23' }));

/** Counts calendar days, so daylight saving time plays no part. */
export const addDays = (day: Day, days: number): Day =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

export const daysBetween = (first: Day, last: Day) =>
  (Date.parse(last) - Date.parse(first)) / DAY_MS;

/** 1 is Monday and 7 is Sunday. */
export const weekdayOf = (day: Day) => new Date(day).getUTCDay() || 7;

export const laterOf = (one: Day, other: Day): Day => (one.localeCompare(other) > 0 ? one : other);
