import { Type } from '@sinclair/typebox';
import { SignedIn } from './auth.ts';
import { SCAN_REFUSALS } from './desk.ts';
import { LEND_REFUSALS, RENEWAL_REFUSALS } from './obstacles.ts';
import { defineRoutes } from './route.ts';
import { Code, Day, Id, Nullable, OneOf } from './schemas.ts';

const KioskMember = Type.Object({
  name: Type.String(),
  loans: Type.Integer(),
  overdue: Type.Integer(),
  holdsReady: Type.Integer(),
});

export const KioskScan = Type.Object({
  kind: OneOf(['card', 'book', 'unknown']),
  member: Nullable(KioskMember),
  needsPin: Type.Optional(
    Type.Boolean({ description: 'It is a card, and `POST /kiosk/cards` names its member' }),
  ),
  book: Nullable(
    Type.Object({
      title: Type.String(),
      isOut: Type.Boolean(),
      status: OneOf(['in', 'just-returned', 'out', 'not-circulating', 'any-copy']),
      isWanted: Type.Boolean({ description: 'The copy is being kept for a reader' }),
      isJustFound: Type.Boolean({ description: 'It was lost on a loan, and has just come in' }),
    }),
  ),
});

const TitleId = Type.Optional(Id);

const Pin = Type.Optional(Type.String({ maxLength: 64, writeOnly: true }));

const CARD_REFUSALS = ['PIN_NEEDED', 'PIN_WRONG', 'TOO_MANY_ATTEMPTS'] as const;

const CardAndBook = Type.Object({ card: Code, pin: Pin, barcode: Code, titleId: TitleId });

export const KioskLoan = Type.Object({ id: Id, title: Type.String(), dueOn: Day });

export const KioskReturn = Type.Object({
  title: Nullable(Type.String({ description: 'Null where the book was not out' })),
  daysOverdue: Type.Integer({ description: "0 unless `card` is the borrower's" }),
  isWanted: Type.Boolean({ description: 'The book goes to staff, not back on the shelf' }),
  notice: Type.Optional(OneOf(['found', 'damaged', 'withdrawn'])),
});

export const KIOSK_ROUTES = defineRoutes({
  'POST /kiosk/session': {
    access: 'staff',
    summary: 'Sign out, and leave this browser as a self-checkout kiosk',
    responses: { 200: SignedIn },
  },
  'GET /kiosk/scans': {
    access: 'kiosk',
    summary: 'Tell a card from a book at the kiosk',
    query: Type.Object({ code: Code }),
    responses: { 200: KioskScan },
    refusals: ['TOO_MANY_ATTEMPTS'],
  },
  'POST /kiosk/cards': {
    access: 'kiosk',
    summary: 'Check a card and its PIN at the kiosk',
    body: Type.Object({ card: Code, pin: Pin }),
    responses: { 200: KioskMember },
    refusals: ['MEMBER_NOT_FOUND', ...CARD_REFUSALS],
  },
  'POST /kiosk/checkouts': {
    access: 'kiosk',
    summary: 'Borrow a book at the kiosk',
    body: Type.Object({
      ...CardAndBook.properties,
      again: Type.Optional(
        Type.Boolean({ description: 'Also if the reader has just returned it' }),
      ),
    }),
    responses: { 201: KioskLoan },
    refusals: ['MEMBER_NOT_FOUND', 'JUST_RETURNED', ...CARD_REFUSALS, ...LEND_REFUSALS],
  },
  'POST /kiosk/returns': {
    access: 'kiosk',
    summary: 'Return a book at the kiosk',
    body: Type.Object({
      barcode: Code,
      card: Type.Optional(Code),
      pin: Pin,
      titleId: TitleId,
      loanId: Type.Optional({ ...Id, description: 'Ends this loan only, however new it is' }),
    }),
    responses: { 200: KioskReturn },
    refusals: [
      ...SCAN_REFUSALS,
      ...CARD_REFUSALS,
      'JUST_BORROWED',
      'CARD_NEEDED',
      'ALREADY_RETURNED',
    ],
  },
  'POST /kiosk/renewals': {
    access: 'kiosk',
    summary: 'Renew your own loan at the kiosk',
    body: CardAndBook,
    responses: { 200: KioskLoan },
    refusals: [...SCAN_REFUSALS, ...CARD_REFUSALS, 'LOAN_CONFLICT', ...RENEWAL_REFUSALS],
  },
});
