// Anyone can type any card at a kiosk, so no answer here tells who has, or wants, which book.
import assert from 'node:assert';
import type { Loan } from '../../shared/api/loans.ts';
import { signIn } from '../auth/sign-in.ts';
import type { Db } from '../db/db.ts';
import { isRefused, refused } from '../errors/refused.ts';
import type { Api } from '../http/api.ts';
import type { Item } from './commands.ts';
import { copiesOfTitles } from './copies.ts';
import { describeScan } from './desk/scan-routes.ts';
import { findReturned, findScannedLoan } from './desk/scanned-loan.ts';
import type { Scanner } from './desk/scanner.ts';
import { findJustReturned, wasJustFound } from './loans/just-done.ts';
import { getLoan } from './loans/loan.ts';
import { NO_OVERRIDES } from './overrides.ts';
import type { Circulation } from './service.ts';

const presentLoan = ({ id, title, dueOn, memberId }: Loan) => ({
  value: { id, title, dueOn },
  subjects: [memberId],
});

type ScannedBook = Awaited<ReturnType<typeof describeScan>>['book'];

async function statusOf(db: Db, book: ScannedBook, now: Date) {
  if (!book) return 'any-copy' as const;
  if (book.loan) return 'out' as const;
  if (book.state !== 'circulating') return 'not-circulating' as const;
  const returners = await findJustReturned(db, [book.id], now);
  return returners.length > 0 ? ('just-returned' as const) : ('in' as const);
}

async function hasJustReturned(db: Db, memberId: number, item: Item, now: Date) {
  const bookIds =
    item.kind === 'copy'
      ? [item.bookId]
      : (await copiesOfTitles(db, [item.titleId])).map(({ id }) => id);
  const returners = await findJustReturned(db, bookIds, now);
  return returners.some((id) => id === memberId || id === null);
}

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
    book: title
      ? {
          title,
          isOut,
          status: await statusOf(db, book, now),
          isWanted: Boolean(book?.hold),
          isJustFound: book ? await wasJustFound(db, book.id, now) : false,
        }
      : null,
  };
}

export function kioskRoutes(api: Api, circulation: Circulation, scanner: Scanner) {
  const { read } = api.services.database;

  api.direct('POST /kiosk/session', ({ actor }, reply) =>
    signIn(api.services, reply, async () => ({ id: actor.id, role: 'kiosk' })),
  );

  api.read('GET /kiosk/scans', (db, { query, now }) => describe(db, scanner, query.code, now));

  api.command('POST /kiosk/checkouts', circulation.lend, {
    async toCommand({ actor, body, now }) {
      const memberId = await scanner.memberId(body.card);
      if (memberId === undefined) return refused('MEMBER_NOT_FOUND');
      const item = await scanner.item(body.barcode, body.titleId);
      if (isRefused(item)) return item;
      if (!body.again && (await hasJustReturned(read, memberId, item, now)))
        return refused('JUST_RETURNED');
      return { channel: 'kiosk', actorId: actor.id, now, memberId, item, overrides: NO_OVERRIDES };
    },
    async present(result, { now }, tx) {
      if (result.kind === 'refused') {
        const { refusal, openLoan } = result;
        return openLoan && refusal.isOwn ? refused({ ...refusal, loanId: openLoan.id }) : result;
      }
      assert(result.kind === 'lent');
      const loan = await getLoan(tx, result.loanId, now);
      return { ...presentLoan(loan), location: `/loans/${loan.id}` };
    },
  });

  api.command('POST /kiosk/returns', circulation.return, {
    async toCommand({ actor, body, now }) {
      const { barcode, card, loanId } = body;
      // Whoever scans an ISBN may be holding any copy, or one of their own.
      const isCopy = (await scanner.bookId(barcode)) !== undefined;
      if (!isCopy && card === undefined && scanner.isbn(barcode)) return refused('CARD_NEEDED');
      const copy = await findReturned(read, scanner, body, now);
      if (isRefused(copy)) return copy;
      return { channel: 'kiosk', actorId: actor.id, now, bookId: copy.bookId, loanId };
    },
    present(result) {
      if (result.kind === 'refused') return result;
      assert(result.kind === 'returned');
      const { loan, hold, notice } = result;
      const isWanted = hold !== null || notice !== undefined;
      return {
        value: {
          title: loan?.title ?? null,
          daysOverdue: loan?.daysOverdue ?? 0,
          isWanted,
          notice,
        },
        subjects: [],
      };
    },
  });

  api.command('POST /kiosk/renewals', circulation.renew, {
    async toCommand({ actor, body, now }) {
      const memberId = await scanner.memberId(body.card);
      if (memberId === undefined) return refused('MEMBER_NOT_FOUND');
      const loan = await findScannedLoan(read, scanner, body, now);
      if (isRefused(loan)) return loan;
      if (loan.memberId !== memberId) return refused('LOAN_CONFLICT');
      return { channel: 'kiosk', actorId: actor.id, now, loanId: loan.id, overrides: NO_OVERRIDES };
    },
    present: (result) => (result.kind === 'refused' ? result : presentLoan(result.loan)),
  });
}
