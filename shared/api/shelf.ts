import { type Static, Type } from '@sinclair/typebox';
import { Hold, ListedHold } from './holds.ts';
import { ListedLoan, Loan } from './loans.ts';
import { defineRoutes } from './route.ts';
import { Id, MaybeText, Nullable } from './schemas.ts';
import { Standing } from './standing.ts';

/** Long enough to notice a slip, and short enough that nobody has walked to the library for the book. */
export const OWN_UNDO_MINUTES = 5;

const canUndo = Type.Boolean({
  description: `You ended it in the last ${OWN_UNDO_MINUTES} minutes. An undo may still be refused`,
});

const ShelfLoan = Type.Object({
  ...ListedLoan.properties,
  canUndo,
  isWanted: Type.Boolean({ description: 'It is back, and another member is waiting for it' }),
  returnAtDesk: Type.Boolean({ description: 'You cannot return it yourself' }),
});

export type ShelfLoan = Static<typeof ShelfLoan>;

const ShelfHold = Type.Object({
  ...ListedHold.properties,
  canUndo,
  loanId: Nullable({ ...Id, description: 'The loan that fulfilled it' }),
  location: MaybeText,
  callNumber: MaybeText,
  hasCopy: Type.Boolean({ description: 'The title has a copy that you may borrow, in or out' }),
});

export type ShelfHold = Static<typeof ShelfHold>;

const Shelf = Type.Object({
  standing: Standing,
  blockReason: MaybeText,
  loans: Type.Array(ShelfLoan),
  holds: Type.Array(ShelfHold),
});

export type Shelf = Static<typeof Shelf>;

export const SHELF_ROUTES = defineRoutes({
  'GET /me/shelf': {
    access: 'member',
    summary: 'Get your open loans and holds, with those that ended in the last day',
    responses: { 200: Shelf },
  },
  'POST /loans/:id/undo-return': {
    access: 'member',
    summary: `Undo your own return, within ${OWN_UNDO_MINUTES} minutes`,
    responses: { 200: Loan },
    hasEtag: true,
    refusals: [
      'LOAN_NOT_FOUND',
      'SELF_SERVICE_OFF',
      'CANNOT_UNDO',
      'LOAN_LIMIT_REACHED',
      'MEMBER_RETIRED',
    ],
  },
  'POST /holds/:id/undo-cancel': {
    access: 'member',
    summary: `Undo your own cancellation of a hold, within ${OWN_UNDO_MINUTES} minutes`,
    responses: { 200: Hold },
    hasEtag: true,
    refusals: [
      'HOLD_NOT_FOUND',
      'CANNOT_UNDO',
      'ALREADY_HELD',
      'ALREADY_BORROWED',
      'HOLD_LIMIT_REACHED',
      'MEMBER_RETIRED',
    ],
  },
});
