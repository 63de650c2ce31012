import { OVERRIDABLE } from '../../../shared/api/obstacles.ts';
import type { ErrorCode } from '../../../shared/errors/codes.ts';
import type { Db } from '../../db/db.ts';
import type { Day } from '../../db/tables/core.ts';
import { lockCopies } from '../copies.ts';
import { lend } from './lend.ts';
import { lockForLending } from './lend-facts.ts';

export interface KnownLoan {
  bookId: number;
  memberId: number;
  loanedAt: Date;
  dueOn?: Day | undefined;
  renewals?: number | undefined;
}

/** A member who has left may still have a book. */
const EVERY_OBSTACLE = [...OVERRIDABLE, 'MEMBER_RETIRED'] as const;

/** Records loans of books that readers already have, so no limit, block or hold can refuse them. */
export async function lendMany(
  tx: Db,
  loans: KnownLoan[],
  now: Date,
): Promise<(number | ErrorCode)[]> {
  await lockForLending(tx, loans);
  await lockCopies(
    tx,
    loans.map(({ bookId }) => bookId),
  );
  const commands = loans.map((loan) => ({
    ...loan,
    now,
    isSelfService: false,
    leeway: { asked: EVERY_OBSTACLE, allowed: EVERY_OBSTACLE },
  }));
  return (await lend(tx, commands)).map((outcome) =>
    'refused' in outcome ? outcome.refused : (outcome as { loanId: number }).loanId,
  );
}
