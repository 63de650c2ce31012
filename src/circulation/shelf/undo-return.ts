import type { Loan } from '../../../shared/api/loans.ts';
import type { Db } from '../../db/db.ts';
import { Problem, problem } from '../../errors/problem.ts';
import { isFuture } from '../../time/future.ts';
import { getBorrower } from '../borrowers.ts';
import type { Origin } from '../commands.ts';
import type { Copy } from '../copies.ts';
import { lockLatestLoan } from '../desk/undo.ts';
import { findOpenHolds } from '../holds/hold.ts';
import { findParties, getLoan, selectLoans } from '../loans/loan.ts';
import { comparable, isReached, type Policy, readPolicy, termsFor } from '../rules/policy.ts';
import { undoReturn } from '../store/undo.ts';
import { whyReturnStands } from './undo-rules.ts';

export interface UndoReturnCommand extends Origin {
  actorId: number;
  loanId: number;
}

/** A return and its undo must not be a way round the rules. */
async function assertMayHaveAgain(
  tx: Db,
  policy: Policy,
  memberId: number,
  { loan, copy }: { loan: Loan; copy: Copy },
) {
  const member = await getBorrower(tx, memberId);
  if (member.retiredAt !== null) throw new Problem('MEMBER_RETIRED');
  const holds = await findOpenHolds(tx, [memberId]);
  if (holds.some(({ titleId }) => titleId === copy.titleId))
    throw problem('CANNOT_UNDO', 'heldSince');

  const open = await selectLoans(tx)
    .select('books.type')
    .where('loans.member_id', '=', memberId)
    .where('returned_at', 'is', null)
    .execute();
  const wouldHaveBlocked = policy.settings.lateness !== 'none' && loan.daysOverdue > 0;
  if (wouldHaveBlocked && open.some(({ loanedAt }) => loanedAt >= String(loan.returnedAt)))
    throw problem('CANNOT_UNDO', 'borrowedSince');

  const { maxLoans, maxOfType } = termsFor(policy, member.category, copy.type);
  const ofType = open.filter(({ type }) => comparable(type) === comparable(copy.type));
  const isAtLimit = isReached(open.length, maxLoans) || isReached(ofType.length, maxOfType);
  if (isAtLimit && !loan.overrides.includes('LOAN_LIMIT_REACHED'))
    throw new Problem('LOAN_LIMIT_REACHED');
}

/** Opens a loan again for the borrower who has just returned it. */
export async function undoOwnReturn(tx: Db, command: UndoReturnCommand): Promise<Loan> {
  const { loanId, actorId, channel, now } = command;
  const [parties] = await findParties(tx, [loanId]);
  if (parties?.memberId !== actorId) throw new Problem('LOAN_NOT_FOUND');
  const { loan, copy } = await lockLatestLoan(tx, loanId, now);
  if (loan.memberId !== actorId) throw new Problem('LOAN_NOT_FOUND');
  const policy = await readPolicy(tx);
  if (channel === 'self-service' && !policy.settings.selfService)
    throw new Problem('SELF_SERVICE_OFF');

  const { returnChannel, scannedAt } = await tx
    .selectFrom('loans')
    .leftJoin('idle_returns', 'idle_returns.book_id', 'loans.book_id')
    .select(['return_channel as returnChannel', 'scanned_at as scannedAt'])
    .where('loans.id', '=', loanId)
    .executeTakeFirstOrThrow();
  const reason = whyReturnStands({ ...loan, returnChannel }, command);
  if (reason) throw problem('CANNOT_UNDO', reason);
  if (copy.state !== 'circulating') throw problem('CANNOT_UNDO', 'notCirculating');
  if (scannedAt !== null && scannedAt >= String(loan.returnedAt) && !isFuture(scannedAt, now))
    throw problem('CANNOT_UNDO', 'checkedIn');
  await assertMayHaveAgain(tx, policy, actorId, { loan, copy });

  await undoReturn(tx, { command, loan });
  return getLoan(tx, loanId, now);
}
