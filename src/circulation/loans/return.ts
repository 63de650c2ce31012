import assert from 'node:assert';
import { idsOf } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import type { ReturnCommand, ReturnResult } from '../commands.ts';
import { findCopies } from '../copies.ts';
import { findHolds } from '../holds/hold.ts';
import { findQueues } from '../holds/queue.ts';
import { readPolicy } from '../rules/policy.ts';
import type { AfterHistory } from '../store/after-history.ts';
import { saveReturns } from '../store/returns.ts';
import { findDeskLoans, isUnwitnessed } from './desk-loans.ts';
import { findLoanRows, findLostLoans, showLoan } from './loan.ts';
import { findRenewals } from './renewals.ts';
import { decideReturns, type ReturnFacts } from './return-rules.ts';
import { fileForReview, findLatestScans } from './scans.ts';

export async function loadReturnFacts(tx: Db, commands: ReturnCommand[]): Promise<ReturnFacts> {
  const bookIds = commands.map(({ bookId }) => bookId);
  const [policy, copies, latestScans] = await lock(tx, { copies: bookIds }, () =>
    Promise.all([readPolicy(tx), findCopies(tx, bookIds), findLatestScans(tx, bookIds, commands)]),
  );
  const outOfUse = [...copies.values()].filter(({ state }) => state !== 'circulating');
  const loanIds = [
    ...[...copies.values()].flatMap(({ loanId }) => loanId ?? []),
    ...idsOf(await findLostLoans(tx, idsOf(outOfUse))),
  ];
  const titleIds = [...copies.values()].map(({ titleId }) => titleId);
  const needsRenewals = commands.some(({ scanned, channel }) => scanned || channel === 'kiosk');
  const unwitnessed = commands.filter(({ channel }) => isUnwitnessed(policy.settings, channel));
  const [loans, queues, renewals, deskLoans] = await lock(tx, { loans: loanIds }, () =>
    Promise.all([
      findLoanRows(tx, loanIds),
      findQueues(tx, titleIds),
      needsRenewals ? findRenewals(tx, loanIds) : [],
      findDeskLoans(
        tx,
        unwitnessed.flatMap(({ loanId }) => loanId ?? []),
      ),
    ]),
  );
  return { policy, copies, latestScans, loans, queues, renewals, deskLoans };
}

/** Takes copies back, as if one after another, and sets them aside for those who wait. */
export async function returnBatch(
  tx: Db,
  commands: ReturnCommand[],
  facts: ReturnFacts,
  observer?: AfterHistory,
): Promise<ReturnResult[]> {
  const { decisions, events } = decideReturns(facts, commands);
  await saveReturns(tx, events, observer);

  const holdIds = events.flatMap(({ copy }) => copy.holdId ?? []);
  const holds = await findHolds(tx, holdIds);
  const results: ReturnResult[] = [];
  for (const decision of decisions) {
    if (decision.kind === 'refused') results.push(decision);
    else if (decision.kind === 'late') results.push(await fileForReview(tx, decision));
    else {
      const { command, copy, notice } = decision;
      const { settings } = facts.policy;
      const loan = decision.loan && showLoan(settings, decision.loan, command.now);
      const lostLoan = decision.lostLoan && showLoan(settings, decision.lostLoan, command.now);
      const hold = copy.holdId === null ? null : (holds.get(copy.holdId) ?? null);
      results.push({ kind: 'returned', loan, lostLoan, hold, notice });
    }
  }
  return results;
}

export async function returnAlone(tx: Db, command: ReturnCommand): Promise<ReturnResult> {
  const [result] = await returnBatch(tx, [command], await loadReturnFacts(tx, [command]));
  assert(result);
  return result;
}
