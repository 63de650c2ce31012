import type { Loan } from '../../../shared/api/loans.ts';
import type { Db } from '../../db/db.ts';
import { isRefused, type Refused, refused } from '../../errors/refused.ts';
import { copiesOfTitles, findCopies } from '../copies.ts';
import { findLoan, selectLoans, showLoans } from '../loans/loan.ts';
import type { Scanner } from './scanner.ts';

interface Scan {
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
  scan: Scan,
  now: Date,
): Promise<{ bookId: number } | Refused> {
  const item = await scanner.item(scan.barcode, scan.titleId);
  if (item.kind !== 'title') return item;
  const copies = await copiesOfTitles(db, [item.titleId]);
  const loanIds = copies.flatMap(({ loanId }) => loanId ?? []);
  let query = selectLoans(db).select('members.card').where(db.oneOf('loans.id', loanIds));
  if (scan.card !== undefined) {
    const memberId = await scanner.memberId(scan.card);
    if (memberId === undefined) return refused('MEMBER_NOT_FOUND');
    query = query.where('loans.member_id', '=', memberId);
  }
  const out = await query.orderBy('due_on').orderBy('loans.id').execute();
  const subjects = out.map(({ memberId }) => memberId);
  if (new Set(subjects).size > 1) {
    return refused({ code: 'LOAN_AMBIGUOUS', loans: await showLoans(db, out, now), subjects });
  }
  const inHouse = copies.filter(({ loanId, state }) => loanId === null && state === 'circulating');
  const bookId = out[0]?.bookId ?? (inHouse.find(({ holdId }) => holdId) ?? inHouse[0])?.id;
  return bookId ? { bookId } : refused('BOOK_NOT_ON_LOAN');
}

/** The open loan of the copy that was scanned for a renewal. */
export async function findScannedLoan(
  db: Db,
  scanner: Scanner,
  scan: Scan,
  now: Date,
): Promise<Loan | Refused> {
  const copy = await findReturned(db, scanner, scan, now);
  if (isRefused(copy)) return copy;
  return (await findOpenLoan(db, copy.bookId, now)) ?? refused('BOOK_NOT_ON_LOAN');
}

export async function findOpenLoan(db: Db, bookId: number, now: Date) {
  return findLoan(db, (await findCopies(db, [bookId])).get(bookId)?.loanId ?? null, now);
}
