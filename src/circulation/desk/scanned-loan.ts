import type { Db } from '../../db/db.ts';
import { orRefuse, Problem } from '../../errors/problem.ts';
import { copiesOfTitles, findCopies } from '../copies.ts';
import { findLoan, selectLoans, showLoans } from '../loans/loan.ts';
import type { ReturnCommand } from '../loans/return-rules.ts';
import type { Scanner } from './scanner.ts';

export type Scanned = Pick<ReturnCommand, 'bookId' | 'noBook'>;

interface ReturnScan {
  barcode: string;
  card?: string | undefined;
  titleId?: number | undefined;
}

/**
 * The copy that came back. An ISBN names only a title, so it is the copy that is out, to the
 * member with `card` if given; with none out, one that is on the hold shelf or else in the library.
 */
export async function findReturned(
  db: Db,
  scanner: Scanner,
  scan: ReturnScan,
  now: Date,
): Promise<Scanned> {
  const { titleId, ...labelled } = await scanner.toLend(scan.barcode, scan.titleId);
  if (titleId === undefined) return labelled;

  const copies = await copiesOfTitles(db, [titleId]);
  const loanIds = copies.flatMap(({ loanId }) => loanId ?? []);
  let query = selectLoans(db).select('members.card').where(db.oneOf('loans.id', loanIds));
  if (scan.card !== undefined) {
    const memberId = await scanner.memberId(scan.card);
    if (memberId === undefined)
      return { bookId: undefined, noBook: { refused: 'MEMBER_NOT_FOUND' } };
    query = query.where('loans.member_id', '=', memberId);
  }
  const out = await query.orderBy('due_on').orderBy('loans.id').execute();
  if (new Set(out.map(({ memberId }) => memberId)).size > 1) {
    const details = {
      loans: await showLoans(db, out, now),
      subjects: out.map(({ memberId }) => memberId),
    };
    return { bookId: undefined, noBook: { refused: 'LOAN_AMBIGUOUS', details } };
  }
  const inHouse = copies.filter(({ loanId, state }) => loanId === null && state === 'circulating');
  const bookId = out[0]?.bookId ?? (inHouse.find(({ holdId }) => holdId) ?? inHouse[0])?.id;
  return { bookId, noBook: { refused: 'BOOK_NOT_ON_LOAN' } };
}

/** The open loan of the book that was scanned for a renewal. */
export async function getOpenLoan(db: Db, found: Scanned, now: Date) {
  const { bookId, noBook } = found;
  if (bookId === undefined)
    throw new Problem({ code: noBook?.refused ?? 'BOOK_NOT_FOUND', ...noBook?.details });
  const loanId = (await findCopies(db, [bookId])).get(bookId)?.loanId ?? null;
  return orRefuse((await findLoan(db, loanId, now)) ?? undefined, 'BOOK_NOT_ON_LOAN');
}
