import type { Operation, WriteResponse } from '@lendonce/idempotency';
import type { Hold } from '../../../shared/api/holds.ts';
import type { Loan } from '../../../shared/api/loans.ts';
import { recordActions } from '../../audit/record.ts';
import type { Db } from '../../db/db.ts';
import { refusalResponse } from '../../http/responses.ts';
import type { Services } from '../../http/services.ts';
import { readSettings } from '../../settings/library.ts';
import { findHolds } from '../holds/hold.ts';
import { type LendOutcome, lend } from './lend.ts';
import { type LendRequest, lendAlone, needsOwnTransaction } from './lend-alone.ts';
import { loadLendFacts } from './lend-facts.ts';
import { findLoanRows, showLoan } from './loan.ts';
import { created } from './responses.ts';
import { loadReturnFacts, takeBack } from './return.ts';
import type { Receipt, ReturnCommand } from './return-rules.ts';
import { underReview } from './scan-order.ts';

export interface LendCall extends LendRequest {
  /** Shows the new loan, where its id is not enough. */
  show?: ((loan: Loan) => WriteResponse) | undefined;
  /** The caller may learn who has a book that is out. */
  isAtDesk?: boolean;
}

export interface Returned extends Pick<Receipt, 'notice'> {
  loan: Loan | null;
  hold: Hold | null;
}

export interface ReturnCall extends ReturnCommand {
  show(returned: Returned): WriteResponse;
  /** Staff who end someone else's loan without the book in hand, which is logged. */
  auditedActorId?: number | undefined;
}

async function answerLends(tx: Db, calls: LendCall[], outcomes: LendOutcome[]) {
  const shownIds = outcomes.map((outcome, index) => {
    if ('loanId' in outcome) return calls[index]?.show && outcome.loanId;
    return 'refused' in outcome ? outcome.otherLoanId : undefined;
  });
  const ids = shownIds.flatMap((id) => id ?? []);
  const [rows, settings] =
    ids.length > 0 ? await Promise.all([findLoanRows(tx, ids), readSettings(tx)]) : [];
  return outcomes.map((outcome, index) => {
    if ('reviewId' in outcome) return underReview(outcome);
    const { show, isAtDesk, memberId, now } = calls[index] as LendCall;
    const row = rows?.get(shownIds[index] ?? 0);
    const loan = row && settings && showLoan(settings, row, now);
    if ('loanId' in outcome) return created('/loans', outcome.loanId, loan && show?.(loan));
    return refusalResponse({
      code: outcome.refused,
      ...outcome.details,
      ...(loan && loan.memberId === memberId && { isOwn: true, overridable: false }),
      ...(loan && isAtDesk && { loan, subjects: [loan.memberId] }),
    });
  });
}

async function answerReturns(
  tx: Db,
  calls: ReturnCall[],
  { outcomes, settings }: Awaited<ReturnType<typeof takeBack>>,
) {
  const holdIds = outcomes.flatMap((outcome) =>
    'holdId' in outcome ? (outcome.holdId ?? []) : [],
  );
  const holds = await findHolds(tx, holdIds);
  const actions = outcomes.flatMap((outcome, index) => {
    const { auditedActorId: actorId, now: at } = calls[index] as ReturnCall;
    if (actorId === undefined || !('ended' in outcome) || !outcome.ended) return [];
    const { id: loanId, bookId, memberId } = outcome.ended;
    const target = `/loans/${loanId}`;
    return { at, actorId, action: 'POST /loans/:id/return', target, loanId, bookId, memberId };
  });
  await recordActions(tx, actions);
  return outcomes.map((outcome, index) => {
    if ('refused' in outcome) return refusalResponse({ code: outcome.refused, ...outcome.details });
    if ('reviewId' in outcome) return underReview(outcome);
    const { show, now } = calls[index] as ReturnCall;
    const { ended, holdId, notice } = outcome;
    const loan = ended && showLoan(settings, ended, now);
    return show({ loan, hold: holds.get(holdId ?? 0) ?? null, notice });
  });
}

export interface Lendings {
  lend: Operation<LendCall>;
  takeBack: Operation<ReturnCall>;
}

/** The two writes that self-service, desk and kiosk share, and that share transactions. */
export function lendingOperations({ idempotency, observers }: Services): Lendings {
  const batched = idempotency.batchHandler(
    async (tx, calls: LendCall[], facts) =>
      answerLends(tx, calls, await lend(tx, calls, observers, facts)),
    loadLendFacts,
  );
  const alone = idempotency.handler<LendCall>(async (tx, call) => {
    const [response] = await answerLends(tx, [call], [await lendAlone(tx, call, observers)]);
    return response as WriteResponse;
  });
  return {
    lend: (call, identity) => (needsOwnTransaction(call) ? alone : batched)(call, identity),
    takeBack: idempotency.batchHandler(
      async (tx, calls: ReturnCall[], facts) =>
        answerReturns(tx, calls, await takeBack(tx, calls, observers, facts)),
      loadReturnFacts,
    ),
  };
}
