import type { Loan } from '../../shared/api/loans.ts';
import { signIn } from '../auth/sign-in.ts';
import type { Db } from '../db/db.ts';
import { orRefuse, Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { describeScan } from './desk/scan-routes.ts';
import { findReturned, getOpenLoan, type Scanned } from './desk/scanned-loan.ts';
import type { Scanner } from './desk/scanner.ts';
import type { Lendings, Returned } from './loans/operations.ts';
import { renew } from './loans/renew.ts';
import { json } from './loans/responses.ts';
import { NO_LEEWAY } from './obstacles.ts';

// Anyone can type any card at a kiosk, so no answer here tells who has, or wants, which book.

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

  api.direct('POST /kiosk/session', ({ actor }, reply) =>
    signIn(api.services, reply, async () => ({ id: actor.id, role: 'kiosk' })),
  );

  api.read('GET /kiosk/scans', (db, { query, now }) => describe(db, scanner, query.code, now));

  api.command('POST /kiosk/checkouts', lendings.lend, async ({ actor, body, now }) => ({
    memberId: await scanner.memberId(body.card),
    ...(await scanner.toLend(body.barcode, body.titleId)),
    actorId: actor.id,
    isSelfService: false,
    leeway: NO_LEEWAY,
    show: showLoan,
    now,
  }));

  api.command('POST /kiosk/returns', lendings.takeBack, async ({ body, now }) => {
    const { bookId, noBook } = await findReturned(read, scanner, body, now);
    const namesBorrowers = noBook?.refused === 'LOAN_AMBIGUOUS';
    const discreet = namesBorrowers ? { refused: noBook.refused } : noBook;
    return { bookId, noBook: discreet, isSelfService: false, show: showReturn, now };
  });

  api.write(
    'POST /kiosk/renewals',
    async (tx, { actor, now }, found: Scanned & { memberId: number | undefined }) => {
      const memberId = orRefuse(found.memberId, 'MEMBER_NOT_FOUND');
      const loan = await getOpenLoan(tx, found, now);
      if (loan.memberId !== memberId) throw new Problem('LOAN_CONFLICT');
      const { id, title, dueOn } = await renew(tx, loan, {
        actorId: actor.id,
        leeway: NO_LEEWAY,
        now,
      });
      return { value: { id, title, dueOn }, subjects: [memberId] };
    },
    async ({ body, now }) => ({
      memberId: await scanner.memberId(body.card),
      ...(await findReturned(read, scanner, body, now)),
    }),
  );
}
