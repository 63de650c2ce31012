import { recordActions } from '../../audit/record.ts';
import type { Db } from '../../db/db.ts';
import type { Observers } from '../../http/services.ts';
import { dayOf } from '../../time/days.ts';
import { findBorrowers } from '../borrowers.ts';
import { type Copy, copiesOfTitles, isAvailable, lockCopies, lockTitle } from '../copies.ts';
import { selectOpenHolds } from '../holds/hold.ts';
import { lockBooks } from '../locks.ts';
import { recordOverride } from '../overrides.ts';
import { readPolicy, termsFor } from '../rules/policy.ts';
import { type LendOutcome, lend } from './lend.ts';
import { lockForLending } from './lend-facts.ts';
import { type LendCommand, leewayUnder } from './lend-rules.ts';
import { findLoanRows } from './loan.ts';
import { takeBack } from './return.ts';
import { ScanOrder } from './scan-order.ts';

/** A lend that may have more to it than a batch can do. */
export interface LendRequest extends LendCommand {
  actorId: number;
  /** Given in place of `bookId`, for the server to pick the copy. */
  titleId?: number | undefined;
}

export const needsOwnTransaction = ({ titleId, leeway, dueOn }: LendRequest) =>
  titleId !== undefined || leeway.asked.length > 0 || dueOn !== undefined;

/** The copy kept for the member, or else an available one that they may borrow. */
async function pickCopy(
  tx: Db,
  titleId: number,
  { memberId = 0, leeway }: LendCommand,
): Promise<Partial<LendCommand>> {
  if (!(await lockTitle(tx, titleId))) return { noBook: { refused: 'TITLE_NOT_FOUND' } };
  await lockBooks(tx, { ids: (await copiesOfTitles(tx, [titleId])).map(({ id }) => id) });

  const policy = await readPolicy(tx);
  const category = (await findBorrowers(tx, [memberId])).get(memberId)?.category ?? null;
  const holds = await selectOpenHolds(tx, { memberIds: [memberId] });
  const available = (await copiesOfTitles(tx, [titleId])).filter(isAvailable);
  const lendable = available.find(({ type }) => !termsFor(policy, category, type).referenceOnly);
  const bookId =
    holds.find((hold) => hold.titleId === titleId)?.bookId ??
    (lendable ?? (leeway.asked.includes('REFERENCE_ONLY') ? available[0] : undefined))?.id;
  return { bookId, noBook: { refused: 'NO_COPY_AVAILABLE', details: { titleId } } };
}

/** Ends another member's loan of the book, where that was asked for and the scan is its latest. */
async function takeOver(tx: Db, command: LendCommand, copy: Copy | undefined): Promise<boolean> {
  const { leeway, memberId, now, scanned } = command;
  const isWanted = leeway.asked.includes('LOAN_CONFLICT');
  if (!copy?.loanId || !isWanted || !leeway.allowed.includes('LOAN_CONFLICT')) return false;
  if ((await findLoanRows(tx, [copy.loanId])).get(copy.loanId)?.memberId === memberId) return false;
  if (!(await ScanOrder.load(tx, [command])).timeOf(copy.id, command)) return false;
  await takeBack(tx, [
    { bookId: copy.id, now, scanned, isSelfService: false, endedAs: 'taken-over' },
  ]);
  return true;
}

/** One lend in a transaction of its own, which the caller must roll back on a refusal. */
export async function lendAlone(
  tx: Db,
  request: LendRequest,
  observers?: Observers,
): Promise<LendOutcome> {
  const { memberId = 0, titleId, actorId, now, dueOn } = request;
  const policy = await readPolicy(tx);
  const command = { ...request, leeway: leewayUnder(policy, request) };
  await lockForLending(tx, [request]);
  if (titleId !== undefined) Object.assign(command, await pickCopy(tx, titleId, command));
  if (dueOn && dueOn < dayOf(request.scanned?.at ?? now, policy.settings.timeZone)) {
    return { refused: 'VALIDATION_FAILED', details: { field: 'dueOn', rule: 'beforeLoan' } };
  }
  const { bookId = 0 } = command;
  command.isTakeOver = await takeOver(tx, command, (await lockCopies(tx, [bookId])).get(bookId));

  const [outcome] = (await lend(tx, [command], observers)) as [LendOutcome];
  if ('loanId' in outcome && !command.isSelfService) {
    const { loanId, overridden } = outcome;
    const about = { at: now, actorId, memberId, bookId, loanId, target: `/loans/${loanId}` };
    await recordOverride(tx, overridden, about);
    if (dueOn) await recordActions(tx, [{ ...about, action: 'override', details: { dueOn } }]);
  }
  return outcome;
}
