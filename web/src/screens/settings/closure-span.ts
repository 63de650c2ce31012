const DAY_MS = 24 * 60 * 60 * 1000;

/** A leap year whose first day was a Monday. */
export const MODEL_YEAR = 2024;
const DAYS_IN_MODEL_YEAR = 366;

/** What the calendar's form holds. `last` is blank for a single day. */
export interface Span {
  first: string;
  last: string;
  isYearly: boolean;
}

/** As an entry of `closedDates`. */
export function closureOf({ first, last, isYearly }: Span) {
  const days = [...new Set([first, last])].filter(Boolean);
  return days.map((day) => (isYearly ? day.slice(5) : day)).join('/');
}

/** A yearly span ignores its years, and may run over New Year. */
export const isReversed = ({ first, last, isYearly }: Span) =>
  !isYearly && last !== '' && last < first;

/** The days that a yearly span closes, where that is most of the year, as with swapped dates. */
export function daysIfMostOfYear({ first, last, isYearly }: Span) {
  if (!isYearly || !first || !last) return undefined;
  const inModelYear = (day: string) => Date.parse(`${MODEL_YEAR}-${day.slice(5)}`) / DAY_MS;
  const apart = inModelYear(last) - inModelYear(first);
  const days = ((apart + DAYS_IN_MODEL_YEAR) % DAYS_IN_MODEL_YEAR) + 1;
  return days > DAYS_IN_MODEL_YEAR / 2 ? days : undefined;
}
