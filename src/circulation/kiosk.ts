import { Type } from '@sinclair/typebox';
import { SignedIn, signIn } from '../auth/sign-in.ts';
import { Code } from '../codes/scanning.ts';
import type { Db } from '../db/db.ts';
import type { Api } from '../http/api.ts';
import { orRefuse, Problem } from '../http/problem.ts';
import { json } from '../http/responses.ts';
import { Day, Id, Nullable, OneOf } from '../http/schemas.ts';
import { describeScan } from './desk/scan-routes.ts';
import { findReturned, getOpenLoan, SCAN_REFUSALS, type Scanned } from './desk/scanned-loan.ts';
import type { Scanner } from './desk/scanner.ts';
import { LEND_REFUSALS } from './loans/lend-rules.ts';
import type { Loan } from './loans/loan.ts';
import type { Lendings, Returned } from './loans/operations.ts';
import { RENEWAL_REFUSALS, renew } from './loans/renew.ts';
import { NO_LEEWAY } from './obstacles.ts';

// Anyone can type any card at a kiosk, so no answer here tells who has, or wants, which book.

export const KioskScan = Type.Object({
  kind: OneOf(['card', 'book', 'unknown']),
  member: Nullable(
    Type.Object({
      name: Type.String(),
      loans: Type.Integer(),
      overdue: Type.Integer(),
      holdsReady: Type.Integer(),
    }),
  ),
  book: Nullable(Type.Object({ title: Type.String(), isOut: Type.Boolean() })),
});

export const KioskLoan = Type.Object({ id: Id, title: Type.String(), dueOn: Day });

export const KioskReturn = Type.Object({
  title: Nullable(Type.String({ description: 'Null where the book was not out' })),
  daysOverdue: Type.Integer(),
  isWanted: Type.Boolean({ description: 'The book goes to staff, not back on the shelf' }),
});

const TitleId = Type.Optional(Id);
const CardAndBook = Type.Object({ card: Code, barcode: Code, titleId: TitleId });

const showLoan = ({ id, title, dueOn, memberId }: Loan) =>
  json({ id, title, dueOn }, 200, memberId === null ? [] : [memberId]);

const showReturn = ({ loan, hold, notice }: Returned) =>
  json({
    title: loan?.title ?? null,
    daysOverdue: loan?.daysOverdue ?? 0,
    isWanted: hold !== null || notice !== undefined,
  });

async function describe(db: Db, scanner: Scanner, code: string, now: Date) {
  const { member, book, titles } = await describeScan(db, scanner, code, now);
  const title = book?.title ?? titles[0]?.title;
  const isOut = book ? book.loan !== null : titles.every(({ available }) => available === 0);
  return {
    kind: member ? ('card' as const) : title ? ('book' as const) : ('unknown' as const),
    member: member && {
      name: member.name,
      loans: member.standing.loans,
      overdue: member.standing.overdue,
      holdsReady: member.holds.filter(({ status }) => status === 'ready').length,
    },
    book: title ? { title, isOut } : null,
  };
}

export function kioskRoutes(api: Api, lendings: Lendings, scanner: Scanner) {
  const { read } = api.services.database;

  api.direct(
    {
      route: 'POST /kiosk/session',
      access: 'staff',
      summary: 'Sign out, and leave this browser as a self-checkout kiosk',
      responses: { 200: SignedIn },
    },
    ({ actor }, reply) =>
      signIn(api.services, reply, async () => ({ id: actor.id, role: 'kiosk' })),
  );

  api.read(
    {
      route: 'GET /kiosk/scans',
      access: 'kiosk',
      summary: 'Tell a card from a book at the kiosk',
      query: Type.Object({ code: Code }),
      responses: { 200: KioskScan },
    },
    (db, { query, now }) => describe(db, scanner, query.code, now),
  );

  api.command(
    {
      route: 'POST /kiosk/checkouts',
      access: 'kiosk',
      summary: 'Borrow a book at the kiosk',
      body: CardAndBook,
      responses: { 201: KioskLoan },
      refusals: ['MEMBER_NOT_FOUND', ...LEND_REFUSALS],
    },
    lendings.lend,
    async ({ actor, body, now }) => ({
      memberId: await scanner.memberId(body.card),
      ...(await scanner.toLend(body.barcode, body.titleId)),
      actorId: actor.id,
      isSelfService: false,
      leeway: NO_LEEWAY,
      show: showLoan,
      now,
    }),
  );

  api.command(
    {
      route: 'POST /kiosk/returns',
      access: 'kiosk',
      summary: 'Return a book at the kiosk',
      body: Type.Object({ barcode: Code, card: Type.Optional(Code), titleId: TitleId }),
      responses: { 200: KioskReturn },
      refusals: SCAN_REFUSALS,
    },
    lendings.takeBack,
    async ({ body, now }) => {
      const { bookId, noBook } = await findReturned(read, scanner, body, now);
      const namesBorrowers = noBook?.refused === 'LOAN_AMBIGUOUS';
      const discreet = namesBorrowers ? { refused: noBook.refused } : noBook;
      return { bookId, noBook: discreet, isSelfService: false, show: showReturn, now };
    },
  );

  api.write(
    {
      route: 'POST /kiosk/renewals',
      access: 'kiosk',
      summary: 'Renew your own loan at the kiosk',
      body: CardAndBook,
      responses: { 200: KioskLoan },
      refusals: [...SCAN_REFUSALS, 'LOAN_CONFLICT', ...RENEWAL_REFUSALS],
    },
    async (tx, { actor, now }, found: Scanned & { memberId: number | undefined }) => {
      const memberId = orRefuse(found.memberId, 'MEMBER_NOT_FOUND');
      const loan = await getOpenLoan(tx, found, now);
      if (loan.memberId !== memberId) throw new Problem('LOAN_CONFLICT');
      return showLoan(await renew(tx, loan, { actorId: actor.id, leeway: NO_LEEWAY, now }));
    },
    async ({ body, now }) => ({
      memberId: await scanner.memberId(body.card),
      ...(await findReturned(read, scanner, body, now)),
    }),
  );
}
