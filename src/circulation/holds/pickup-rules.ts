import type { Day } from '../../db/tables/core.ts';
import { addDays, laterOf } from '../../time/days.ts';
import { type CalendarSettings, isOpenOn, openDayAfter } from '../calendar.ts';

/** The days on which a ready hold can be collected. */
export interface Pickup {
  readyOn: Day;
  expiresOn: Day;
  /** The pickup period of its lending rule. */
  holdDays: number;
}

/** The last day of a whole pickup period that starts on `day`, or when the library next opens. */
export const fullPeriodFrom = (calendar: CalendarSettings, day: Day, holdDays: number): Day =>
  openDayAfter(calendar, openDayAfter(calendar, day, 0), holdDays);

/**
 * A closure that takes any of a hold's days starts its period again when the library reopens. Days
 * that were closed `before` took nothing, but a hold never ends on one.
 */
export function lastDayUnder(
  calendar: CalendarSettings,
  before: CalendarSettings,
  { readyOn, expiresOn, holdDays }: Pickup,
): Day {
  for (let day = expiresOn; day >= readyOn; day = addDays(day, -1)) {
    if (isOpenOn(calendar, day) || (day < expiresOn && !isOpenOn(before, day))) continue;
    return laterOf(expiresOn, fullPeriodFrom(calendar, day, holdDays));
  }
  return expiresOn;
}
