import { get, post, UNKEYED } from '../../api/calls.ts';
import { dataOf, isRefusal } from '../../api/client.ts';
import { createStore } from '../../api/store.ts';
import { sound } from '../../ui/scanner/sounds.ts';
import { inTurn } from '../../ui/scanner/turns.ts';
import type { Tone } from '../../ui/tag.tsx';
import {
  type Book,
  borrow,
  type Card,
  failure,
  giveBack,
  type Loan,
  type Lookup,
  type Reply,
} from './steps.ts';

export const FORGET_MS = 20_000;

/** After a pause this long, whoever scans a book may be the next person in line. */
const SAME_READER_MS = 10_000;

interface Visit {
  /** The card and its PIN are held here and nowhere else, until the visit ends. */
  reader?: { card: Card; name: string; seenAt: number };
  loans: Loan[];
  /** Books that were asked about and not borrowed. A later scan must not hide them. */
  unborrowed: Book[];
  /** Codes that were scanned but never identified. Any of them may be the next reader's card. */
  unread: string[];
  reply?: Reply;
  /** The visit does not run out while it waits for the server. */
  isWaiting?: boolean;
}

const NOBODY: Visit = { loans: [], unborrowed: [], unread: [] };

export const visit = createStore(NOBODY);

const change = (part: Partial<Visit>) => visit.set({ ...visit.get(), ...part });

const forgetReader = () => change({ reader: undefined, loans: [], unborrowed: [] });

export function toneOf(reply: Reply): Tone {
  switch (reply.kind) {
    case 'lent':
    case 'renewed':
      return 'good';
    case 'returned':
    case 'alreadyReturned':
      return reply.isWanted ? 'warn' : 'good';
    case 'hello':
    case 'pinNeeded':
    case 'alreadyYours':
    case 'justBorrowed':
    case 'justReturned':
      return 'info';
    case 'cardOrBook':
    case 'stillYou':
    case 'onLoan':
      return 'warn';
    default:
      return 'bad';
  }
}

/** Whether the reply followed from something that the reader, and not just anyone, did. */
function showsReader(reply: Reply) {
  if (reply.kind === 'unanswered') return reply.step !== 'lookUp';
  return ['lent', 'renewed', 'returned', 'alreadyYours', 'justReturned'].includes(reply.kind);
}

function answer(work: () => Promise<Reply>) {
  inTurn(async () => {
    change({ isWaiting: true });
    const reply = await work();
    const { reader, loans, unborrowed } = visit.get();
    change({
      reply,
      isWaiting: false,
      reader: reader && showsReader(reply) ? { ...reader, seenAt: Date.now() } : reader,
      loans: loansAfter(reply, loans),
      unborrowed: unborrowedAfter(reply, unborrowed),
    });
    sound(toneOf(reply));
  });
}

function loansAfter(reply: Reply, loans: Loan[]) {
  if (reply.kind === 'lent') return [...loans, reply.loan];
  if (reply.kind !== 'renewed') return loans;
  return loans.map((loan) => (loan.id === reply.loan.id ? reply.loan : loan));
}

function unborrowedAfter(reply: Reply, books: Book[]) {
  const allBut = (book: Book) => books.filter(({ barcode }) => barcode !== book.barcode);
  if (reply.kind === 'stillYou') return [...allBut(reply.book), reply.book];
  return reply.kind === 'lent' || reply.kind === 'alreadyYours' ? allBut(reply.book) : books;
}

type Meaning = 'card' | 'book';

function greet(card: Card, member: NonNullable<Lookup['member']>): Reply {
  if (visit.get().reader?.card.card !== card.card) forgetReader();
  change({ reader: { card, name: member.name, seenAt: Date.now() }, unread: [] });
  return { kind: 'hello', member };
}

/** Without a PIN, this finds out whether the card has one to ask for. */
async function admit(card: Card): Promise<Reply> {
  forgetReader();
  try {
    return greet(card, await dataOf(post('/kiosk/cards', card, UNKEYED)));
  } catch (error) {
    if (isRefusal(error, 'PIN_WRONG')) return { kind: 'pinWrong', card: card.card };
    const hasPin = isRefusal(error, 'PIN_NEEDED') && !error.problem.reason;
    return hasPin ? { kind: 'pinNeeded', card: card.card } : failure(error, 'lookUp');
  }
}

async function takeBook(
  barcode: string,
  found: NonNullable<Lookup['book']>,
  scannedAt: number,
): Promise<Reply> {
  const { title, status, isWanted } = found;
  const book: Book = { barcode, title };
  const { reader, unread } = visit.get();
  if (reader) {
    const mayBeLent = status !== 'out' && status !== 'not-circulating';
    const isInDoubt = mayBeLent && scannedAt - reader.seenAt > SAME_READER_MS;
    return isInDoubt ? { kind: 'stillYou', book } : borrow(reader.card, book);
  }
  if (status === 'any-copy') return { kind: 'whoseCopy', book };
  if (status === 'in' && found.isJustFound)
    return { kind: 'returned', title, daysOverdue: 0, isWanted: true, notice: 'found' };
  if (status === 'in') return { kind: 'notOut', book, isWanted };
  if (status === 'just-returned') return { kind: 'alreadyReturned', book, isWanted };
  // If a card went unread, its owner did not mean this scan as a return.
  return status === 'out' && unread.length > 0 ? { kind: 'onLoan', book } : giveBack(book);
}

async function take(code: string, scannedAt: number, meaning?: Meaning): Promise<Reply> {
  const others = visit.get().unread.filter((other) => other !== code);
  if (others.length > 0) forgetReader();
  change({ unread: [...others, code] });
  let found: Lookup;
  try {
    found = await dataOf(get('/kiosk/scans', { code }));
  } catch (error) {
    return failure(error, 'lookUp');
  }
  const { member, book } = found;
  const isCard = found.kind === 'card';
  if (isCard && book && !meaning) return { kind: 'cardOrBook', code };
  if (isCard && meaning !== 'book')
    return member ? greet({ card: code }, member) : admit({ card: code });
  if (!book) {
    forgetReader();
    return { kind: 'unknown' };
  }
  change({ unread: others });
  return takeBook(code, book, scannedAt);
}

export function scan(code: string, meaning?: Meaning) {
  const scannedAt = Date.now();
  answer(() => take(code, scannedAt, meaning));
}

/** Digits are the PIN that was asked for. Anything else is the next scan. */
export function enterPin(card: string, text: string) {
  if (/^\d{1,8}$/.test(text)) answer(() => admit({ card, pin: text }));
  else scan(text);
}

/** A button's step, on the card of the reader who saw the button. */
export function asReader(step: (card: Card) => Promise<Reply>) {
  const card = visit.get().reader?.card;
  if (card) answer(() => step(card));
}

/** Returns the loan that the reply named. */
export const returnLoan = (book: Book, loanId: number) =>
  answer(async () => {
    const reply = await giveBack(book, { ...visit.get().reader?.card, loanId });
    if (reply.kind === 'returned')
      change({ loans: visit.get().loans.filter(({ id }) => id !== loanId) });
    return reply;
  });

/** Someone who brings back another reader's book is not the one whose card is on show. */
export const returnAsAnyone = (book: Book) =>
  answer(() => {
    forgetReader();
    change({ unread: [] });
    return giveBack(book);
  });

export const endVisit = () => inTurn(() => visit.set(NOBODY));
