// Each step asks the server once. The server, not this page, knows what was done a moment ago.
import { UnknownOutcomeError } from '@lendonce/client';
import type { BodyOf, ResponseOf } from '../../../../shared/api/types.ts';
import { post } from '../../api/calls.ts';
import { dataOf, isRefusal, noticeLostSession } from '../../api/client.ts';

export type Lookup = ResponseOf<'GET /kiosk/scans'>;
export type Loan = ResponseOf<'POST /kiosk/renewals'>;

/** A book as it was scanned. */
export interface Book {
  barcode: string;
  title: string;
}

/** A card, with its PIN where it has one. */
export type Card = BodyOf<'POST /kiosk/cards'>;

type Step = 'lookUp' | 'borrow' | 'giveBack' | 'renew';

export type Reply =
  | { kind: 'hello'; member: NonNullable<Lookup['member']> }
  | { kind: 'lent' | 'renewed'; loan: Loan; book: Book }
  | ({ kind: 'returned' } & ResponseOf<'POST /kiosk/returns'>)
  | { kind: 'notOut' | 'alreadyReturned'; book: Book; isWanted: boolean }
  | { kind: 'whoseCopy' | 'stillYou' | 'justReturned' | 'onLoan'; book: Book }
  | { kind: 'alreadyYours' | 'justBorrowed'; book: Book; loanId: number }
  | { kind: 'cardOrBook'; code: string }
  | { kind: 'pinNeeded' | 'pinWrong'; card: string }
  | { kind: 'unknown' }
  | { kind: 'tooManyTries'; book?: Book }
  | { kind: 'unanswered'; step: Step; book?: Book }
  | { kind: 'refused'; error: unknown; book?: Book };

export function failure(error: unknown, step: Step, book?: Book): Reply {
  noticeLostSession(error);
  // To the client, a 429 is no final answer.
  if (error instanceof UnknownOutcomeError && error.code === 'TOO_MANY_ATTEMPTS')
    return { kind: 'tooManyTries', book };
  return isRefusal(error) ? { kind: 'refused', error, book } : { kind: 'unanswered', step, book };
}

export async function borrow(card: Card, book: Book, again = false): Promise<Reply> {
  try {
    const loan = await dataOf(post('/kiosk/checkouts', { ...card, barcode: book.barcode, again }));
    return { kind: 'lent', loan, book };
  } catch (error) {
    if (!isRefusal(error)) return failure(error, 'borrow', book);
    const { code, isOwn, loanId } = error.problem;
    if (isOwn) return { kind: 'alreadyYours', book, loanId: Number(loanId) };
    if (code === 'JUST_RETURNED') return { kind: 'justReturned', book };
    return code === 'LOAN_CONFLICT' ? { kind: 'onLoan', book } : failure(error, 'borrow', book);
  }
}

export async function giveBack(
  book: Book,
  which: Pick<BodyOf<'POST /kiosk/returns'>, 'card' | 'pin' | 'loanId'> = {},
): Promise<Reply> {
  try {
    const returned = await dataOf(post('/kiosk/returns', { barcode: book.barcode, ...which }));
    return { kind: 'returned', ...returned, title: book.title };
  } catch (error) {
    if (!isRefusal(error, 'JUST_BORROWED')) return failure(error, 'giveBack', book);
    return { kind: 'justBorrowed', book, loanId: Number(error.problem.loanId) };
  }
}

export async function renew(card: Card, book: Book): Promise<Reply> {
  try {
    const loan = await dataOf(post('/kiosk/renewals', { ...card, barcode: book.barcode }));
    return { kind: 'renewed', loan, book };
  } catch (error) {
    return failure(error, 'renew', book);
  }
}
