import assert from 'node:assert';
import { invalidField } from '../../../shared/errors/refusal.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { isRefused, type Refused, refused } from '../../errors/refused.ts';
import { dayOf } from '../../time/days.ts';
import { findBorrowers } from '../borrowers.ts';
import type { LendCommand, LendResult } from '../commands.ts';
import { type Copy, copiesOfTitles, findCopies, hasTitle, isAvailable } from '../copies.ts';
import { findOpenHolds } from '../holds/hold.ts';
import { type Policy, readPolicy, termsFor } from '../rules/policy.ts';
import type { AfterHistory } from '../store/after-history.ts';
import { lendBatch, loadLendFacts } from './lend.ts';
import { checkBorrower, decideLend, overridesUnder } from './lend-rules.ts';
import { findLoanRows } from './loan.ts';
import { loadReturnFacts, returnAlone } from './return.ts';
import { decideReturn } from './return-rules.ts';
import { timeOfScan } from './scan-order.ts';
import { fileForReview, findLatestScans } from './scans.ts';

/** A named copy on the usual terms, which is what can share a batch. */
export const isPlainLend = ({ item, overrides, dueOn }: LendCommand) =>
  item.kind === 'copy' && overrides.asked.length === 0 && dueOn === undefined;

async function findOwnCopy(tx: Db, memberId: number, copies: Copy[]) {
  const loanIds = copies.flatMap(({ loanId }) => loanId ?? []);
  const loans = await findLoanRows(tx, loanIds);
  const own = [...loans.values()].filter((loan) => loan.memberId === memberId);
  // The one that a return or a renewal by ISBN would take.
  return own.sort((a, b) => a.dueOn.localeCompare(b.dueOn) || a.id - b.id)[0];
}

/** The copy kept for the member, or else an available one that they may borrow. */
async function pickCopy(tx: Db, policy: Policy, command: LendCommand, titleId: number) {
  const { memberId } = command;
  const member = checkBorrower({ policy, members: await findBorrowers(tx, [memberId]) }, command);
  if (isRefused(member)) return member;
  if (!(await hasTitle(tx, titleId))) return refused('TITLE_NOT_FOUND');
  const hold = (await findOpenHolds(tx, [memberId])).find((own) => own.titleId === titleId);
  const copies = await copiesOfTitles(tx, [titleId]);
  // At a kiosk, the same ISBN again is the same book again, and is refused as such.
  const own = command.channel === 'kiosk' && (await findOwnCopy(tx, memberId, copies));
  if (own) return { bookId: own.bookId };
  const available = copies.filter(isAvailable);
  const lendable = available.find(
    ({ type }) => !termsFor(policy, member.category, type).referenceOnly,
  );
  const anyWillDo = overridesUnder(policy, command).asked.includes('REFERENCE_ONLY');
  const bookId = hold?.bookId ?? (lendable ?? (anyWillDo ? available[0] : undefined))?.id;
  return bookId ? { bookId } : refused({ code: 'NO_COPY_AVAILABLE', titleId });
}

const endingFor = ({ channel, actorId, now, scanned, byHelper }: LendCommand, bookId: number) =>
  ({ channel, actorId, now, scanned, byHelper, bookId, endedAs: 'taken-over' }) as const;

/** A take-over is a return and a checkout. Where a helper may not so date either, both wait. */
async function findLateTakeOver(tx: Db, command: LendCommand, bookId: number) {
  if (!command.byHelper || !command.overrides.asked.includes('LOAN_CONFLICT')) return undefined;
  const lend = decideLend(await loadLendFacts(tx, [command]), [], command);
  if (lend.kind === 'late') return lend;
  const ending = endingFor(command, bookId);
  const back = decideReturn(await loadReturnFacts(tx, [ending]), [], ending);
  return back.kind === 'late' ? { ...back, memberId: command.memberId } : undefined;
}

/** Ends another member's loan of the copy, where that was asked for and the scan is its latest. */
async function takeOver(tx: Db, policy: Policy, command: LendCommand, bookId: number) {
  const { asked, allowed } = overridesUnder(policy, command);
  if (!asked.includes('LOAN_CONFLICT') || !allowed.includes('LOAN_CONFLICT')) return false;
  const loanId = (await findCopies(tx, [bookId])).get(bookId)?.loanId;
  if (!loanId || (await findLoanRows(tx, [loanId])).get(loanId)?.memberId === command.memberId)
    return false;
  if (!timeOfScan(command, bookId, await findLatestScans(tx, [bookId], [command]))) return false;
  return (await returnAlone(tx, endingFor(command, bookId))).kind === 'returned';
}

/** A lend that may pick its copy, end another loan, or change other members' holds. */
export async function lendAlone(
  tx: Db,
  command: LendCommand,
  observer?: AfterHistory,
): Promise<LendResult> {
  const { memberId, item, dueOn, scanned, now } = command;
  const wanted = item.kind === 'copy' ? { copies: [item.bookId] } : { titles: [item.titleId] };
  const locks = { members: [memberId], queuesOf: [memberId], allCopies: true, ...wanted };
  const policy = await lock(tx, locks, () => readPolicy(tx));
  if (dueOn && dueOn < dayOf(scanned?.at ?? now, policy.settings.timeZone)) {
    return refused(invalidField('dueOn', 'beforeLoan'));
  }
  const picked: { bookId: number } | Refused =
    item.kind === 'copy' ? item : await pickCopy(tx, policy, command, item.titleId);
  if (isRefused(picked)) return picked;

  const { bookId } = picked;
  const ofCopy: LendCommand = { ...command, item: { kind: 'copy', bookId } };
  const late = await findLateTakeOver(tx, ofCopy, bookId);
  if (late) return fileForReview(tx, late);
  const takenOverId = (await takeOver(tx, policy, command, bookId)) ? bookId : undefined;
  const commands = [ofCopy];
  const facts = { ...(await loadLendFacts(tx, commands)), takenOverId };
  const [result] = await lendBatch(tx, commands, facts, observer);
  assert(result);
  return result;
}
