// A reader who missed the kiosk's answer scans again. That must not repeat or reverse what was done.
import type { Db } from '../../db/db.ts';
import { MINUTE_MS } from '../../time/days.ts';
import { futureFrom, isFuture } from '../../time/future.ts';
import { type Renewal, renewalsAfter } from './renewals.ts';

/** Long enough for a reload, a short outage or a word with the staff. */
const JUST_DONE_MS = 10 * MINUTE_MS;

const justBefore = (now: Date) => new Date(now.getTime() - JUST_DONE_MS).toISOString();

export const wasJustRenewed = (renewals: readonly Renewal[], loanId: number, now: Date) =>
  renewalsAfter(renewals, loanId, justBefore(now)).some(
    ({ renewedAt }) => !isFuture(renewedAt, now),
  );

export const wasJustLentOrRenewed = (
  loan: { id: number; loanedAt: string },
  renewals: readonly Renewal[],
  now: Date,
) =>
  (loan.loanedAt > justBefore(now) && !isFuture(loan.loanedAt, now)) ||
  wasJustRenewed(renewals, loan.id, now);

/** Who has just returned one of these copies. Null is a borrower whom the library forgot at once. */
export async function findJustReturned(db: Db, bookIds: number[], now: Date) {
  const loans = await db
    .selectFrom('loans')
    .select('member_id')
    .where(db.oneOf('book_id', bookIds))
    .where('returned_at', '>', justBefore(now))
    .where('returned_at', '<=', futureFrom(now))
    .where('ended_as', 'is', null)
    .execute();
  return loans.map(({ member_id }) => member_id);
}

export async function wasJustFound(db: Db, bookId: number, now: Date) {
  const loans = db.selectFrom('loans').select('id').where('book_id', '=', bookId);
  return (await loans.where('found_at', '>', justBefore(now)).execute()).length > 0;
}
