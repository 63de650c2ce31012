import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { refused } from '../../errors/refused.ts';
import { getBorrower } from '../borrowers.ts';
import type { RenewCommand, RenewResult } from '../commands.ts';
import { findCopies } from '../copies.ts';
import { findQueues } from '../holds/queue.ts';
import { readPolicy } from '../rules/policy.ts';
import { saveRenewal } from '../store/due-dates.ts';
import { wasJustRenewed } from './just-done.ts';
import { findLoan, getLoan } from './loan.ts';
import { decideRenewal } from './renew-rules.ts';
import { findRenewals } from './renewals.ts';

export async function renew(tx: Db, command: RenewCommand): Promise<RenewResult> {
  const { loanId, now } = command;
  const seen = await findLoan(tx, loanId, now);
  if (!seen) return refused('LOAN_NOT_FOUND');
  const { memberId, bookId } = seen;
  if (memberId === null) return refused('ALREADY_RETURNED');

  const locks = { members: [memberId], copies: [bookId], loans: [loanId] };
  const copy = (await lock(tx, locks, () => findCopies(tx, [bookId]))).get(bookId);
  if (copy?.loanId !== loanId) return refused('ALREADY_RETURNED');
  if (command.channel === 'kiosk' && wasJustRenewed(await findRenewals(tx, [loanId]), loanId, now))
    return { kind: 'renewed', loan: await getLoan(tx, loanId, now) };
  const facts = {
    copy,
    policy: await readPolicy(tx),
    member: await getBorrower(tx, memberId),
    loan: await getLoan(tx, loanId, now),
    queues: await findQueues(tx, [copy.titleId]),
  };

  const decision = decideRenewal(facts, command);
  if (decision.kind === 'refused') return decision;
  await saveRenewal(tx, decision);
  return { kind: 'renewed', loan: await getLoan(tx, loanId, now) };
}
