import { Type } from '@sinclair/typebox';
import { SCAN_REFUSALS, ScanTime } from './desk.ts';
import { Loan } from './loans.ts';
import { LEND_REFUSALS, OVERRIDABLE, Override, RENEWAL_REFUSALS } from './obstacles.ts';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import {
  Code,
  Day,
  Id,
  Instant,
  MaybeText,
  NearDay,
  Nullable,
  OneOf,
  ReportDay,
} from './schemas.ts';

const REVIEW_REASONS = ['overtaken', 'tooOld', 'ownLoan', 'voidsRenewal'] as const;

export type ReviewReason = (typeof REVIEW_REASONS)[number];

export const ScanReview = Type.Object({
  id: Id,
  scan: OneOf(['checkout', 'return']),
  reason: {
    ...OneOf(REVIEW_REASONS),
    description: "All but `overtaken` are about a helper's date",
  },
  bookId: Id,
  barcode: Type.String(),
  title: Type.String(),
  memberId: Nullable(Id),
  memberName: Nullable(Type.String()),
  scannedAt: Instant,
  receivedAt: Instant,
});

const Undoable = OneOf(['checkout', 'return', 'renewal']);
const ScanKind = OneOf(['checkout', 'return', 'renewal', 'undo']);
const Reasons = Type.Array(Type.String({ pattern: '^[A-Z_]{1,64}$' }), {
  maxItems: 50,
  description: "The refusal's `code` and `reasons`",
});

export const RefusedScan = Type.Object({
  id: Id,
  scan: ScanKind,
  reasons: Reasons,
  overridable: Type.Array(OneOf(OVERRIDABLE), {
    description: 'Those that staff may set aside. A loan made since the scan is not among them',
  }),
  barcode: Nullable(Type.String({ description: 'The code that was scanned as the book' })),
  title: Nullable(Type.String({ description: 'Null while the catalogue does not know the code' })),
  loan: Nullable({ ...Loan, description: "The book's open loan, as things now stand" }),
  undo: Nullable(Type.Object({ loanId: Id, scan: Undoable })),
  memberId: Nullable(Id),
  memberName: MaybeText,
  card: MaybeText,
  otherMemberName: Nullable(Type.String({ description: 'Whose card was taken for a book' })),
  otherCard: MaybeText,
  dueOn: Nullable(Day),
  scannedBy: MaybeText,
  scannedAt: Instant,
  receivedAt: Instant,
});

const AGREEMENT = {
  override: Override,
  loanId: Type.Optional({ ...Id, description: 'Overriding `LOAN_CONFLICT` ends only this loan' }),
};

export const DESK_REVIEW_ROUTES = defineRoutes({
  'GET /desk/reviews': {
    access: 'staff',
    summary: 'List the scans that arrived after a later one, or that a helper dated too far back',
    query: Type.Object(PAGING),
    responses: { 200: PageOf(ScanReview) },
  },
  'POST /desk/reviews/:id/apply': {
    access: 'staff',
    summary: 'Carry out a scan under review, as of now',
    body: Type.Object(AGREEMENT),
    responses: { 204: null },
    refusals: ['NOT_FOUND', ...LEND_REFUSALS],
  },
  'DELETE /desk/reviews/:id': {
    access: 'staff',
    summary: 'Dismiss a scan under review',
    responses: { 204: null },
    refusals: ['NOT_FOUND'],
  },
  'POST /desk/refusals': {
    access: 'desk',
    summary: 'Pass a refused scan on to staff',
    body: Type.Object({
      key: {
        ...Code,
        description: "The scan's own key. A scan is filed once, however often it is sent",
      },
      scan: ScanKind,
      reasons: Reasons,
      barcode: Type.Optional(Code),
      titleId: Type.Optional(Id),
      card: Type.Optional(Code),
      otherCard: Type.Optional(Code),
      undo: Type.Optional(Type.Object({ loanId: Id, scan: Undoable })),
      at: ScanTime,
      returnedOn: ReportDay,
      dueOn: Type.Optional({ ...NearDay, description: 'Staff only' }),
    }),
    responses: { 204: null },
  },
  'GET /desk/refusals': {
    access: 'staff',
    summary: 'List the refused scans that wait for staff',
    query: Type.Object(PAGING),
    responses: { 200: PageOf(RefusedScan) },
  },
  'POST /desk/refusals/:id/apply': {
    access: 'staff',
    summary: 'Carry out a refused checkout, return, renewal or undo',
    body: Type.Object({
      ...AGREEMENT,
      card: Type.Optional({ ...Code, description: 'In place of the card that was scanned' }),
      titleId: Type.Optional({ ...Id, description: 'Which of the titles with that ISBN' }),
    }),
    responses: { 204: null },
    refusals: [
      'NOT_FOUND',
      'LOAN_NOT_FOUND',
      'CANNOT_UNDO',
      ...SCAN_REFUSALS,
      ...LEND_REFUSALS,
      ...RENEWAL_REFUSALS,
    ],
  },
  'DELETE /desk/refusals/:id': {
    access: 'staff',
    summary: 'Dismiss a refused scan',
    responses: { 204: null },
    refusals: ['NOT_FOUND'],
  },
});
