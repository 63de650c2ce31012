import type { Static } from '@sinclair/typebox';
import type { Actor } from '../../../shared/api/access.ts';
import type { Loan } from '../../../shared/api/loans.ts';
import type { Override } from '../../../shared/api/obstacles.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import type { Day, Instant } from '../../db/tables/core.ts';
import { type Refused, refused } from '../../errors/refused.ts';
import type { Item } from '../commands.ts';
import { judge, type Overrides, overridesOf } from '../overrides.ts';
import type { Circulation } from '../service.ts';
import { findOpenLoan } from './scanned-loan.ts';

interface WaitingReturn {
  scan: 'return';
  bookId: number;
  scannedAt: Instant;
  /** When the loan counts as ended, where the scan's own time is not to be trusted. */
  countsAt?: Instant | undefined;
}

/** A scan that has waited for staff. */
export type WaitingScan =
  | { scan: 'checkout'; item: Item; memberId: number; dueOn?: Day | undefined }
  | WaitingReturn
  | { scan: 'renewal'; loanId: number };

/** Who carries it out, and what they have agreed to. */
interface Decision {
  actor: Actor;
  now: Date;
  body: { override?: Static<typeof Override>; loanId?: number };
}

/** Agreeing to end one loan is no agreement to end the one that has taken its place. */
function overridesFor({ actor, body }: Decision, open: Loan | null): Overrides {
  const overrides = overridesOf(actor, body.override);
  if (body.loanId === undefined || body.loanId === open?.id) return overrides;
  return { ...overrides, asked: overrides.asked.filter((code) => code !== 'LOAN_CONFLICT') };
}

const naming = ({ refusal }: Refused, loan: Loan | null | undefined) =>
  refused(loan ? { ...refusal, loan, subjects: [loan.memberId] } : refusal);

/** Where that would end a loan that the scan knew nothing of, the refusal names the loan. */
export async function carryOut(
  tx: Db,
  circulation: Circulation,
  waiting: WaitingScan,
  decision: Decision,
) {
  const { actor, now } = decision;
  const origin = { channel: 'desk', actorId: actor.id, now } as const;

  if (waiting.scan === 'renewal') {
    const overrides = overridesFor(decision, null);
    return circulation.renew.run(tx, { ...origin, loanId: waiting.loanId, overrides });
  }

  if (waiting.scan === 'checkout') {
    const { item, memberId, dueOn } = waiting;
    const open = item.kind === 'copy' ? await findOpenLoan(tx, item.bookId, now) : null;
    const overrides = overridesFor(decision, open);
    const result = await circulation.lend.run(tx, { ...origin, memberId, item, overrides, dueOn });
    return result.kind === 'refused' ? naming(result, result.openLoan) : result;
  }

  const { bookId, scannedAt, countsAt = scannedAt } = waiting;
  await lock(tx, { copies: [bookId] });
  const open = await findOpenLoan(tx, bookId, now);
  if (open && open.loanedAt <= scannedAt) {
    // The reader is not late for the time that the scan has waited.
    const scanned = { at: new Date(countsAt), uncertaintyMs: 0 };
    return circulation.return.run(tx, { ...origin, bookId, scanned });
  }
  const conflict = judge(open ? ['LOAN_CONFLICT'] : [], overridesFor(decision, open));
  return conflict ? naming(conflict, open) : circulation.return.run(tx, { ...origin, bookId });
}
