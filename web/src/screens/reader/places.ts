import type { Shelf, ShelfHold, ShelfLoan } from '../../../../shared/api/shelf.ts';

/** Where a loan or a hold stands on the page. */
export interface Place {
  kind: 'loan' | 'hold';
  id: number;
  /** It came after the reader's first tap, and so stands below all that was there then. */
  isLate: boolean;
  /** How often the loan had been renewed when it got its place. */
  renewals: number;
}

export const isOpenLoan = ({ returnedAt }: ShelfLoan) => returnedAt === null;
export const isOpenHold = ({ endedAt }: ShelfHold) => endedAt === null;

/** A `kept` place stays, whatever has become of its loan or hold. New ones follow. */
export function arrange({ loans, holds }: Pick<Shelf, 'loans' | 'holds'>, kept?: Place[]): Place[] {
  const isLate = kept !== undefined;
  const current: Place[] = [
    ...loans
      .filter((loan) => isOpenLoan(loan) || loan.canUndo)
      .map(({ id, renewals }) => ({ kind: 'loan' as const, id, isLate, renewals })),
    ...holds
      .filter((hold) => isOpenHold(hold) || hold.canUndo)
      .map(({ id }) => ({ kind: 'hold' as const, id, isLate, renewals: 0 })),
  ];
  const isNew = ({ kind, id }: Place) => !kept?.some((old) => old.kind === kind && old.id === id);
  return [...(kept ?? []), ...current.filter(isNew)];
}
