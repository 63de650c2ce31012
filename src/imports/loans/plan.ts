import { rowProblem } from '../../../shared/api/import-problems.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { findByBarcodes } from '../../catalogue/book-queries.ts';
import type { Db } from '../../db/db.ts';
import { findByCards } from '../../members/queries.ts';
import type { CompactCounts } from '../reading/compact-counts.ts';
import { type Outcome, type Plan, skipped } from '../reading/importer.ts';
import type { LoanEntry } from './entry.ts';
import { type Found, type Planned, writeLoans } from './write.ts';

const selectLoans = (db: Db, bookIds: number[]) =>
  db
    .selectFrom('loans')
    .select(['book_id', 'member_id', 'loaned_at', 'returned_at'])
    .where(db.oneOf('book_id', bookIds))
    .execute();

type Stored = Awaited<ReturnType<typeof selectLoans>>[number];

/** Also once it has been returned, renewed, or has lost its borrower: it must not be lent again. */
function isSameLoan(loan: Stored, { memberId, loanedAt, returnedAt }: Found) {
  if (!loan.returned_at && !returnedAt) return loan.member_id === memberId;
  if (!loanedAt) return loan.member_id === memberId;
  const mayBeTheirs = (loan.member_id ?? memberId) === (memberId ?? loan.member_id);
  return mayBeTheirs && loan.loaned_at === loanedAt.toISOString();
}

/** `seen` remembers the file's earlier loans, which a preview has not written. */
export async function planLoans(
  db: Db,
  entries: LoanEntry[],
  seen: CompactCounts,
  timeZone: string,
): Promise<Plan> {
  const barcodes = entries.map(({ barcode }) => barcode);
  const cards = entries.map(({ card }) => card);
  const books = await findByBarcodes(db, barcodes);
  const members = await findByCards(db, cards);
  const bookIds = books.flatMap((book) => book?.id ?? []);
  const loans = await selectLoans(db, bookIds);
  const stored = groupBy(loans, ({ book_id }) => book_id);
  const planned: Planned[] = [];

  function obstacle(loan: Found) {
    const { bookId, memberId, loanedAt, returnedAt, barcode } = loan;
    const others = stored.get(bookId) ?? [];
    if (others.some((other) => isSameLoan(other, loan))) return rowProblem('ALREADY_PRESENT');
    const key = returnedAt ? `${bookId} ${memberId} ${loanedAt?.getTime()}` : `${bookId}`;
    const earlier = seen.get(key);
    if (earlier === (memberId ?? 0)) return rowProblem('ALREADY_PRESENT');
    const isOut = earlier !== undefined || others.some((other) => !other.returned_at);
    if (isOut && !returnedAt) return rowProblem('BOOK_ON_LOAN', barcode);
    seen.set(key, memberId ?? 0);
    return undefined;
  }

  const outcomes = entries.map((entry, index): Outcome => {
    const { row, card, barcode, returnedAt, fault } = entry;
    const [book, member] = [books[index], members[index]];
    if (fault) return skipped(row, fault);
    if (!book) return skipped(row, rowProblem('BOOK_NOT_FOUND', barcode));
    // A past loan needs no borrower.
    if (!member && (card || !returnedAt)) return skipped(row, rowProblem('MEMBER_NOT_FOUND', card));
    const loan = { ...entry, bookId: book.id, memberId: member?.id ?? null };
    const found = obstacle(loan);
    if (found) return skipped(row, found);
    const outcome: Outcome = { row, result: 'added', problems: entry.problems };
    planned.push({ ...loan, outcome });
    return outcome;
  });

  for (const [index, outcome] of outcomes.entries()) outcome.memberId = members[index]?.id;

  return {
    outcomes,
    async write(tx, now) {
      const ids = await writeLoans(tx, planned, timeZone, now);
      return [{ added: 'loans', ids }];
    },
  };
}
