import type { Db } from '../../db/db.ts';
import type { LendResult, RenewResult, UnderReview } from '../commands.ts';
import { getLoan } from './loan.ts';

export const presentNewLoan = (
  tx: Db,
  { loanId: id, memberId }: Extract<LendResult, { kind: 'lent' }>,
  now: Date,
) => ({
  id,
  location: `/loans/${id}`,
  show: () => getLoan(tx, id, now),
  subjects: [memberId],
});

export const presentReview = ({ reviewId }: UnderReview) =>
  ({ status: 202, value: { reviewId }, subjects: [] }) as const;

export function presentRenewal(result: RenewResult) {
  if (result.kind === 'refused') return result;
  const { memberId } = result.loan;
  return { value: result.loan, subjects: [memberId], event: { memberId } };
}
