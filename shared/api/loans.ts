import { type Static, Type } from '@sinclair/typebox';
import { TITLE_NAME } from './catalogue-fields.ts';
import { LEND_REFUSALS, Override, RENEWAL_REFUSALS } from './obstacles.ts';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import {
  Code,
  Created,
  Day,
  Id,
  Instant,
  MaybeText,
  NearDay,
  Nullable,
  OneOf,
  Text,
} from './schemas.ts';

export const LOAN_ENDINGS = ['taken-over', 'lost', 'damaged', 'withdrawn'] as const;

export const Loan = Type.Object({
  id: Id,
  bookId: Id,
  memberId: Nullable(Id),
  loanedAt: Instant,
  dueOn: Day,
  returnedAt: Nullable({ ...Instant, description: 'When the loan ended; `endedAs` says how' }),
  renewals: Type.Integer(),
  endedAs: Nullable({ ...OneOf(LOAN_ENDINGS), description: 'Null for an ordinary return' }),
  foundAt: Nullable({ ...Instant, description: 'When the copy of a lost loan turned up' }),
  suspendedUntil: Nullable({ ...Day, description: 'What its late return cost the borrower' }),
  overrides: Type.Array(Type.String(), { description: 'The refusals that were set aside' }),
  titleId: Id,
  ...TITLE_NAME,
  barcode: Type.String(),
  memberName: MaybeText,
  daysOverdue: Type.Integer({ description: 'Today or, once returned, at the return' }),
});

export type Loan = Static<typeof Loan>;

const Name = Type.Optional(Text(100));

export const DueDateMove = Type.Object(
  {
    dueOn: { ...NearDay, description: 'The new due day; a closed one gives the next open day' },
    dueFrom: Type.Optional(NearDay),
    dueTo: Type.Optional(NearDay),
    memberId: Type.Optional(Id),
    category: Name,
    grade: Name,
    group: Name,
    type: Name,
    shorten: Type.Optional(
      Type.Boolean({ description: 'Also move loans that are now due later than `dueOn`' }),
    ),
    preview: Type.Optional(Type.Boolean({ description: 'Only count' })),
  },
  // A misspelt filter would move every loan in the library.
  { additionalProperties: false, description: 'Moves the open loans that match every filter.' },
);

/** As many as can move without holding up a checkout. */
export const MAX_MOVED = 5000;

export const Moved = Type.Object({
  dueOn: Day,
  longer: Type.Integer({ description: 'The matching loans that were due earlier' }),
  shorter: Type.Integer({ description: 'Those that were due later; only `shorten` moves them' }),
  moved: Type.Integer(),
  remaining: Type.Integer({ description: `Past ${MAX_MOVED}, ask again under a new key` }),
});

/** Only lists carry the cover, which a write's answer has no use for. */
export const ListedLoan = Type.Object({ ...Loan.properties, coverId: Nullable(Id) });

export const Borrow = Type.Object(
  {
    bookId: Type.Optional(Id),
    barcode: Type.Optional(Code),
    titleId: Type.Optional(Id),
    isbn: Type.Optional(Code),
    takeOver: Type.Optional(
      Type.Boolean({ description: 'On unstaffed shelves: the book is out, but in my hand' }),
    ),
  },
  {
    description: 'Needs one of the first four. For a title or an ISBN, the server picks the copy.',
  },
);

export const OpenLoan = Type.Object({
  id: Id,
  barcode: Type.String(),
  title: Type.String(),
  dueOn: Day,
});

export const LOAN_ROUTES = defineRoutes({
  'POST /loans/due-dates': {
    access: 'staff',
    summary: 'Move the due day of many open loans, as for an unplanned closure',
    body: DueDateMove,
    responses: { 200: Moved },
  },
  'GET /loans': {
    access: 'member',
    summary: "List loans, newest first: your own or, for staff, everyone's",
    query: Type.Object({
      status: Type.Optional({
        ...OneOf(['open', 'overdue', 'returned']),
        description:
          'Open and overdue loans come in the order of their due days. `returned` is every loan ' +
          'that has ended, whatever its `endedAs`',
      }),
      bookId: Type.Optional(Id),
      memberId: Type.Optional(Id),
      ...PAGING,
    }),
    responses: { 200: PageOf(ListedLoan) },
  },
  'GET /loans/:id': {
    access: 'member',
    summary: 'Get a loan',
    responses: { 200: Loan },
    refusals: ['LOAN_NOT_FOUND'],
  },
  'POST /loans': {
    access: 'member',
    summary: 'Borrow a book',
    body: Borrow,
    responses: { 201: Created },
    creates: Loan,
    refusals: ['SELF_SERVICE_OFF', ...LEND_REFUSALS],
  },
  'POST /loans/:id/return': {
    access: 'member',
    summary: 'Return a loan',
    responses: { 200: Loan },
    hasEtag: true,
    refusals: ['SELF_SERVICE_OFF', 'LOAN_NOT_FOUND', 'ALREADY_RETURNED', 'RETURN_AT_DESK'],
  },
  'POST /loans/:id/renew': {
    access: 'member',
    summary: 'Renew a loan',
    body: Type.Object({ override: Override }),
    responses: { 200: Loan },
    hasEtag: true,
    refusals: ['LOAN_NOT_FOUND', ...RENEWAL_REFUSALS],
  },
});
