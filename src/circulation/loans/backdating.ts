import { addDays, DAY_MS, dayOf, MINUTE_MS } from '../../time/days.ts';
import { type CalendarSettings, isOpenOn } from '../calendar.ts';

/** A scan that is sent at once names its time too, and may be this long on its way. */
const ON_ITS_WAY_MS = 5 * MINUTE_MS;

/** As long as a key lives, and so as long as an offline desk resends scans by itself. */
const OFFLINE_MS = 7 * DAY_MS;

/** Longer than a summer holiday. */
const LONGEST_CLOSURE_DAYS = 120;

interface DatedScan {
  scan: 'checkout' | 'return';
  at: Date;
  now: Date;
  /** The loan is the helper's own. */
  isOwn: boolean;
}

export const isBackdated = (at: Date, now: Date) => now.getTime() - at.getTime() > ON_ITS_WAY_MS;

/** What is in the book drop may have lain there since this day. */
function lastOpenDay(settings: CalendarSettings, now: Date) {
  let day = addDays(dayOf(now, settings.timeZone), -1);
  for (let days = 0; days < LONGEST_CLOSURE_DAYS && !isOpenOn(settings, day); days++) {
    day = addDays(day, -1);
  }
  return day;
}

/** Why a helper may not date a scan so. */
export function whyHelperMayNot(settings: CalendarSettings, { scan, at, now, isOwn }: DatedScan) {
  const day = dayOf(at, settings.timeZone);
  // Across midnight, a minute is worth a day of lateness.
  if (isOwn && (isBackdated(at, now) || day < dayOf(now, settings.timeZone))) return 'ownLoan';
  if (now.getTime() - at.getTime() <= OFFLINE_MS) return undefined;
  return scan === 'return' && day >= lastOpenDay(settings, now) ? undefined : 'tooOld';
}
