export const OPERATION_KINDS = [
  ...['borrow', 'return', 'renew', 'hold', 'cancel', 'undo own return', 'undo cancel'],
  ...['add member', 'checkout', 'undo checkout', 'undo renewal', 'undo return', 'erase member'],
  ...['add book', 'edit book', 'merge titles', 'delete book', 'delete title'],
  ...['stocktake', 'move due dates'],
  ...['upload', 'import catalogue', 'import members', 'import loans', 'undo import'],
] as const;

/** One intended write, as its client saw it. Times are the driver's own, in milliseconds. */
export interface Operation {
  kind: (typeof OPERATION_KINDS)[number];
  /** Whose loan or hold it is. */
  memberId: number;
  /** A book for a borrow or checkout, a title for a hold, else the row that it changes. */
  target: number;
  outcome: 'confirmed' | 'refused' | 'unknown';
  status: number;
  /** The id in a confirmed write's answer: what it made or, for a merge, the title that stays. */
  createdId: number;
  startedAt: number;
  endedAt: number;
  /** Its answer was the stored one of an earlier try. */
  wasReplayed: boolean;
}
