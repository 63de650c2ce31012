import { sql } from 'kysely';
import { type Actor, isStaff } from '../../../shared/api/access.ts';
import type { Loan } from '../../../shared/api/loans.ts';
import type { ReasonOf } from '../../../shared/errors/refusal.ts';
import { idsOf } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import type { Day, Instant } from '../../db/tables/core.ts';
import { problem } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { readSettings } from '../../settings/library.ts';
import { futureFrom } from '../../time/future.ts';
import { daysOverdue } from '../calendar.ts';
import type { Origin } from '../commands.ts';
import { type Copy, findCopies } from '../copies.ts';
import { findLoan, getLoan } from '../loans/loan.ts';
import { findRenewals } from '../loans/renewals.ts';
import { undoCheckout, undoRenewal, undoReturn } from '../store/undo.ts';

/** Long enough to notice a slip, and too short to rewrite yesterday. */
const HELPER_WINDOW_MS = 15 * 60 * 1000;

interface Undoing {
  command: Origin;
  actor: Actor;
  loan: Loan;
  copy: Copy;
  /** The copy's loan before this one. */
  previous: Loan | null;
}

const cannot = (reason: ReasonOf<'CANNOT_UNDO'>) => problem('CANNOT_UNDO', reason);

function assertRecent(at: Instant, { actor, command }: Undoing) {
  if (isStaff(actor) || command.now.getTime() - Date.parse(at) <= HELPER_WINDOW_MS) return;
  throw cannot('tooOld');
}

/** Reopening a late loan lifts its suspension, and returning it again would restore a lifted one. */
async function assertMayReopen(tx: Db, loan: Loan, { actor }: Undoing) {
  if (isStaff(actor) || loan.daysOverdue === 0) return;
  const { lateness } = await readSettings(tx);
  const wasLifted = lateness === 'suspend' && loan.suspendedUntil === null;
  if (wasLifted || loan.memberId === actor.id) throw cannot('lateLoan');
}

/** Where lateness has a cost, only staff renew a late loan, so only they make it late again. */
async function assertMayShorten(tx: Db, dueOn: Day, { actor, command }: Undoing) {
  const settings = await readSettings(tx);
  if (isStaff(actor) || settings.lateness === 'none') return;
  if (daysOverdue(settings, dueOn, command.now) > 0) throw cannot('lateLoan');
}

/** Each undoes one kind of scan, and names the loan that is open afterwards. */
const UNDO = {
  async checkout(tx: Db, undoing: Undoing) {
    const { command, loan, previous } = undoing;
    if (loan.returnedAt !== null) throw cannot('returned');
    assertRecent(loan.loanedAt, undoing);
    const takenOver = previous?.endedAs === 'taken-over' ? previous : undefined;
    if (takenOver?.memberId === null) throw cannot('noBorrower');
    if (takenOver) await assertMayReopen(tx, takenOver, undoing);
    const hold = tx.selectFrom('holds').select('book_id').where('loan_id', '=', loan.id);
    const wasOnHoldShelf =
      loan.overrides.includes('HELD_FOR_ANOTHER') ||
      (await hold.executeTakeFirst())?.book_id === loan.bookId;
    await undoCheckout(tx, { command, loan, wasOnHoldShelf }, takenOver);
    return takenOver?.id ?? null;
  },

  async return(tx: Db, undoing: Undoing) {
    const { command, loan, copy } = undoing;
    if (loan.returnedAt === null) throw cannot('stillOut');
    if (loan.endedAs !== null || copy.state !== 'circulating') throw cannot('notCirculating');
    assertRecent(loan.returnedAt, undoing);
    if (loan.memberId === null) throw cannot('noBorrower');
    await assertMayReopen(tx, loan, undoing);
    await undoReturn(tx, { command, loan });
    return loan.id;
  },

  async renewal(tx: Db, undoing: Undoing) {
    const { command, loan } = undoing;
    const last = (await findRenewals(tx, [loan.id])).at(-1);
    if (loan.returnedAt !== null || last?.dueAfter !== loan.dueOn) throw cannot('notLastRenewal');
    assertRecent(last.renewedAt, undoing);
    await assertMayShorten(tx, last.dueBefore, undoing);
    await undoRenewal(tx, { command, loan }, last);
    return loan.id;
  },
};

const selectLoansOf = (db: Db, bookId: number) =>
  db.selectFrom('loans').select(['id', 'member_id']).where('book_id', '=', bookId);

async function hasFutureLoan(db: Db, bookId: number, now: Date) {
  const future = selectLoansOf(db, bookId).where('loaned_at', '>', futureFrom(now));
  return (await future.limit(1).executeTakeFirst()) !== undefined;
}

/**
 * Imported history has higher ids than the loans that came after it, so dates give the order. Where
 * a wrong clock has spoilt them, ids do, with what was imported last.
 */
const selectLastTwo = (db: Db, bookId: number, isMisdated: boolean) =>
  selectLoansOf(db, bookId)
    .orderBy(sql`returned_at is null`, 'desc')
    .orderBy(isMisdated ? sql`coalesce(channel, '') != 'import'` : sql`loaned_at`, 'desc')
    .orderBy('id', 'desc')
    .limit(2);

/** Refuses a loan that is not its copy's latest. */
export async function lockLatestLoan(tx: Db, loanId: number, now: Date) {
  const { bookId } = await getLoan(tx, loanId, now);
  const lastTwo = selectLastTwo(tx, bookId, await hasFutureLoan(tx, bookId, now));
  const seen = await lastTwo.execute();
  const members = seen.flatMap(({ member_id }) => member_id ?? []);
  await lock(tx, { members, copies: [bookId], allCopies: true, loans: idsOf(seen) });
  const copy = (await findCopies(tx, [bookId])).get(bookId);
  const [latestId, previousId = null] = idsOf(await lastTwo.execute());
  if (!copy || latestId !== loanId) throw cannot('lentAgain');
  return {
    copy,
    loan: await getLoan(tx, loanId, now),
    previous: await findLoan(tx, previousId, now),
  };
}

export interface Undo {
  loanId: number;
  scan: keyof typeof UNDO;
}

/** Gives the loan that is open afterwards. */
export async function undoScan(tx: Db, { loanId, scan }: Undo, actor: Actor, now: Date) {
  const facts = await lockLatestLoan(tx, loanId, now);
  const command = { channel: 'desk', actorId: actor.id, now } as const;
  return findLoan(tx, await UNDO[scan](tx, { ...facts, command, actor }), now);
}

export function undoRoutes(api: Api) {
  api.write('POST /desk/undo', async (tx, { actor, body, now }) => {
    const loan = await undoScan(tx, body, actor, now);
    const memberId = loan?.memberId ?? null;
    return { value: { loan }, subjects: [memberId], event: { memberId } };
  });
}
