// Anyone can type any card at a kiosk, so no answer here tells who has, or wants, which book.
import assert from 'node:assert';
import type { Loan } from '../../shared/api/loans.ts';
import { signIn } from '../auth/sign-in.ts';
import type { Db } from '../db/db.ts';
import { Problem } from '../errors/problem.ts';
import { isRefused, refused } from '../errors/refused.ts';
import type { Api } from '../http/api.ts';
import type { Call } from '../http/call.ts';
import { findByCards } from '../members/queries.ts';
import type { Item } from './commands.ts';
import { copiesOfTitles } from './copies.ts';
import { describeBorrower, describeItem } from './desk/scan-routes.ts';
import { findReturned, findScannedLoan } from './desk/scanned-loan.ts';
import type { Scanner } from './desk/scanner.ts';
import { createKioskGuard, type KioskGuard } from './kiosk-guard.ts';
import { findJustReturned, wasJustFound } from './loans/just-done.ts';
import { getLoan } from './loans/loan.ts';
import { NO_OVERRIDES } from './overrides.ts';
import type { Circulation } from './service.ts';

const presentLoan = ({ id, title, dueOn, memberId }: Loan) => ({
  value: { id, title, dueOn },
  subjects: [memberId],
});

type ScannedBook = Awaited<ReturnType<typeof describeItem>>['book'];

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

async function greet(db: Db, memberId: number, now: Date) {
  const { name, standing, holds } = await describeBorrower(db, memberId, now);
  const holdsReady = holds.filter(({ status }) => status === 'ready').length;
  return { name, loans: standing.loans, overdue: standing.overdue, holdsReady };
}

async function describe(
  db: Db,
  scanner: Scanner,
  guard: KioskGuard,
  call: Call<'GET /kiosk/scans'>,
) {
  const { query, now } = call;
  const { book, titles } = await describeItem(db, scanner, query.code, now);
  const title = book?.title ?? titles[0]?.title;
  const holder = await guard.lookUp(query.code, title !== undefined, call);
  const isOut = book ? book.loan !== null : titles.every(({ available }) => available === 0);
  return {
    kind: holder ? ('card' as const) : title ? ('book' as const) : ('unknown' as const),
    member: holder && !holder.needsPin ? await greet(db, holder.id, now) : null,
    ...(holder?.needsPin && { needsPin: true }),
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
  const guard = createKioskGuard(api.services.database, scanner);

  /** The reader and the book of a step that names both. */
  async function findPair(
    call: Pick<Call<'POST /kiosk/renewals'>, 'body' | 'headers' | 'now'>,
    step: 'borrow' | 'keepOrReturn',
  ) {
    const member = await guard.admit(call.body, call);
    if (isRefused(member)) return member;
    const item = await scanner.item(call.body.barcode, call.body.titleId);
    if (isRefused(item)) return item;
    await guard.countPairing(member.id, item, step, call.now);
    return { memberId: member.id, item };
  }

  api.direct('POST /kiosk/session', ({ actor }, reply) =>
    signIn(api.services, reply, async () => ({ id: actor.id, role: 'kiosk' })),
  );

  api.read('GET /kiosk/scans', (db, call) => describe(db, scanner, guard, call));

  api.direct('POST /kiosk/cards', async (call) => {
    const member = await guard.admit(call.body, call);
    if (isRefused(member)) throw new Problem(member.refusal);
    return greet(read, member.id, call.now);
  });

  api.command('POST /kiosk/checkouts', circulation.lend, {
    async toCommand(call) {
      const { actor, body, now } = call;
      const pair = await findPair(call, 'borrow');
      if (isRefused(pair)) return pair;
      const { memberId, item } = pair;
      if (!body.again && (await hasJustReturned(read, memberId, item, now)))
        return refused('JUST_RETURNED');
      return { channel: 'kiosk', actorId: actor.id, now, memberId, item, overrides: NO_OVERRIDES };
    },
    async present(result, { now }, tx) {
      if (result.kind === 'refused') {
        const { refusal, openLoan } = result;
        if (!openLoan || !refusal.isOwn) return result;
        return refused({ ...refusal, loanId: openLoan.id, subjects: [openLoan.memberId] });
      }
      assert(result.kind === 'lent');
      const loan = await getLoan(tx, result.loanId, now);
      return { ...presentLoan(loan), location: `/loans/${loan.id}` };
    },
  });

  api.command('POST /kiosk/returns', circulation.return, {
    async toCommand(call) {
      const { actor, body, now } = call;
      const { barcode, card, loanId } = body;
      // Whoever scans an ISBN may be holding any copy, or one of their own.
      const isCopy = (await scanner.bookId(barcode)) !== undefined;
      if (!isCopy && card === undefined && scanner.isbn(barcode)) return refused('CARD_NEEDED');
      if (card !== undefined) {
        const pair = await findPair({ ...call, body: { ...body, card } }, 'keepOrReturn');
        if (isRefused(pair)) return pair;
      }
      const copy = await findReturned(read, scanner, body, now);
      if (isRefused(copy)) return copy;
      return { channel: 'kiosk', actorId: actor.id, now, bookId: copy.bookId, loanId };
    },
    async present(result, { body: { card } }, tx) {
      if (result.kind === 'refused') return result;
      assert(result.kind === 'returned');
      const { loan, hold, notice } = result;
      const [holder] = card === undefined ? [] : await findByCards(tx, [card]);
      const own = loan && loan.memberId === holder?.id ? loan : undefined;
      const isWanted = hold !== null || notice !== undefined;
      return {
        value: {
          title: loan?.title ?? null,
          daysOverdue: own?.daysOverdue ?? 0,
          isWanted,
          notice,
        },
        subjects: own ? [own.memberId] : [],
      };
    },
  });

  api.command('POST /kiosk/renewals', circulation.renew, {
    async toCommand(call) {
      const { actor, body, now } = call;
      const pair = await findPair(call, 'keepOrReturn');
      if (isRefused(pair)) return pair;
      const loan = await findScannedLoan(read, scanner, body, now);
      if (isRefused(loan)) return loan;
      if (loan.memberId !== pair.memberId) return refused('LOAN_CONFLICT');
      return { channel: 'kiosk', actorId: actor.id, now, loanId: loan.id, overrides: NO_OVERRIDES };
    },
    present: (result) => (result.kind === 'refused' ? result : presentLoan(result.loan)),
  });
}
