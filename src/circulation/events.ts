import type { Loan } from '../../shared/api/loans.ts';
import type { Day } from '../db/tables/core.ts';
import type { BorrowerFacts } from './borrowers.ts';
import type { LendCommand, Origin, RenewCommand, ReturnCommand, ReturnNotice } from './commands.ts';
import type { Copy } from './copies.ts';
import type { OpenHold } from './holds/hold.ts';
import type { SetAside } from './holds/queue-rules.ts';
import type { LoanRow } from './loans/loan.ts';
import type { Obstacle } from './overrides.ts';

export interface Lent {
  kind: 'lent';
  command: LendCommand;
  loanId: number;
  member: BorrowerFacts;
  /** As it was before the loan. */
  copy: Copy;
  at: Date;
  dueOn: Day;
  /** The borrower's own hold on the title, which this loan fulfils. */
  hold: OpenHold | undefined;
  overridden: Obstacle[];
}

export interface Renewed {
  kind: 'renewed';
  command: RenewCommand;
  /** As it was before the renewal. */
  loan: Loan;
  dueOn: Day;
  overridden: Obstacle[];
}

/** A loan ended (`returned`, `lost`), or a copy that was not out came in (`found`, `seen`). */
export interface CheckedIn {
  kind: 'returned' | 'lost' | 'found' | 'seen';
  command: ReturnCommand;
  at: Date;
  /** The loan and the copy as this leaves them. */
  loan: LoanRow | null;
  /** The loan on which the copy had been lost. */
  lostLoan: LoanRow | undefined;
  copy: Copy;
  setAside: SetAside | undefined;
  notice: ReturnNotice | undefined;
}

export interface Undone {
  kind: 'undone';
  command: Origin;
  scan: 'checkout' | 'return' | 'renewal';
  /** As it was before the undo. */
  loan: Loan;
  /** The loan that had ended and is open again. */
  reopenedId?: number | undefined;
  /** The checkout had taken the copy off the hold shelf. */
  wasOnHoldShelf?: boolean;
}

/** A loan that was recorded by mistake is about to go, so nothing may go on pointing at it. */
export interface Deleting {
  kind: 'deleting';
  loanId: number;
}

export type LoanEvent = Lent | Renewed | CheckedIn | Undone | Deleting;
