import { DAY_MS } from '../time/days.ts';
import { chanceFrom } from './chance.ts';

export const LOAN_DAYS = 14;
/** A day's loans fall within this long before the present time of day, so today has some. */
const RUSH_MS = DAY_MS / 24;
const SHARE_KEPT_LONG = 0.06;

/**
 * A year of loans up to now, oldest first. No book is lent while it is out, and one that is still
 * out has its return after `now`.
 */
export function inventHistory<Member>(bookIds: number[], members: Member[], now: Date) {
  const { fraction, between, pick } = chanceFrom(2027);
  const backAt = new Map<number, number>();
  const history = [];
  for (let daysAgo = 365; daysAgo >= 0; daysAgo--) {
    const closing = now.getTime() - daysAgo * DAY_MS;
    const isWeekend = new Date(closing).getDay() % 6 === 0;
    const season = 1 + 0.3 * Math.cos(daysAgo / 29);
    const count = Math.round((isWeekend ? between(1, 3) : between(4, 9)) * season);
    for (let turn = count; turn > 0; turn--) {
      const at = closing - Math.round((turn / count) * RUSH_MS);
      const bookId = pick(bookIds.filter((id) => (backAt.get(id) ?? 0) < at));
      const days = fraction() < SHARE_KEPT_LONG ? between(20, 45) : between(3, LOAN_DAYS + 2);
      const returnedAt = new Date(at + days * DAY_MS);
      backAt.set(bookId, returnedAt.getTime());
      history.push({ bookId, member: pick(members), loanedAt: new Date(at), returnedAt });
    }
  }
  return history;
}
