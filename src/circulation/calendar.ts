import type { LibrarySettings } from '../../shared/api/settings.ts';
import type { Day } from '../db/tables/core.ts';
import { readClosure } from '../time/closures.ts';
import { addDays, dayOf, daysBetween, weekdayOf } from '../time/days.ts';

export type CalendarSettings = Pick<
  LibrarySettings,
  'timeZone' | 'closedWeekdays' | 'closedDates' | 'countClosedDays'
>;

/** A library that stays shut for longer than this has no next open day worth waiting for. */
const LONGEST_CLOSURE_DAYS = 400;
const MAX_REMEMBERED = 10_000;

/** The open days under one version of the settings. It remembers, as every loan asks the same. */
class Calendar {
  readonly #weekdays: number[];
  readonly #closures: ((day: Day) => boolean)[];
  readonly #dueDays = new Map<string, Day>();
  readonly #openDaysByYear = new Map<number, Day[]>();

  constructor({ closedWeekdays, closedDates }: CalendarSettings) {
    this.#weekdays = closedWeekdays;
    this.#closures = closedDates.flatMap((text) => readClosure(text) ?? []);
  }

  openDayAfter(start: Day, days: number): Day {
    const question = `${start}+${days}`;
    let answer = this.#dueDays.get(question);
    if (answer === undefined) {
      if (this.#dueDays.size >= MAX_REMEMBERED) this.#dueDays.clear();
      answer = this.#nextOpenDay(addDays(start, days));
      this.#dueDays.set(question, answer);
    }
    return answer;
  }

  countOpenDays(after: Day, last: Day): number {
    let count = 0;
    for (let year = Number.parseInt(after, 10); year <= Number.parseInt(last, 10); year++) {
      for (const day of this.#openDaysOf(year)) if (after < day && day <= last) count++;
    }
    return count;
  }

  lastOpenDayBy(last: Day): Day {
    let day = last;
    for (let offset = 0; offset < LONGEST_CLOSURE_DAYS && !this.isOpen(day); offset++) {
      day = addDays(day, -1);
    }
    return day;
  }

  isOpen(day: Day) {
    return !this.#weekdays.includes(weekdayOf(day)) && !this.#closures.some((has) => has(day));
  }

  #nextOpenDay(first: Day): Day {
    for (let offset = 0; offset <= LONGEST_CLOSURE_DAYS; offset++) {
      const day = addDays(first, offset);
      if (this.isOpen(day)) return day;
    }
    return first;
  }

  #openDaysOf(year: number): Day[] {
    let days = this.#openDaysByYear.get(year);
    if (!days) {
      const prefix = String(year).padStart(4, '0');
      const all = Array.from({ length: 366 }, (_, offset) => addDays(`${prefix}-01-01`, offset));
      days = all.filter((day) => day.startsWith(prefix) && this.isOpen(day));
      this.#openDaysByYear.set(year, days);
    }
    return days;
  }
}

const calendars = new WeakMap<CalendarSettings, Calendar>();

function calendarOf(settings: CalendarSettings): Calendar {
  const calendar = calendars.get(settings) ?? new Calendar(settings);
  calendars.set(settings, calendar);
  return calendar;
}

export const isOpenOn = (settings: CalendarSettings, day: Day) => calendarOf(settings).isOpen(day);

/** So many days after `start`, or the next open day. Where none ever opens, the day itself. */
export const openDayAfter = (settings: CalendarSettings, start: Day, days: number): Day =>
  calendarOf(settings).openDayAfter(start, days);

/** How late a book is at an instant. The desk, suspensions, notices and reports all ask here. */
export function daysOverdue(settings: CalendarSettings, dueOn: Day, at: Date): number {
  const day = dayOf(at, settings.timeZone);
  if (day <= dueOn) return 0;
  return settings.countClosedDays
    ? daysBetween(dueOn, day)
    : calendarOf(settings).countOpenDays(dueOn, day);
}

/** An open loan is late if it was due before this day. Every list of overdue loans asks here. */
export function overdueBefore(settings: CalendarSettings, at: Date): Day {
  const today = dayOf(at, settings.timeZone);
  return settings.countClosedDays ? today : calendarOf(settings).lastOpenDayBy(today);
}
