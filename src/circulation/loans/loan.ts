import type { InferResult, SelectQueryBuilder } from 'kysely';
import { type Actor, isStaff } from '../../../shared/api/access.ts';
import type { Loan } from '../../../shared/api/loans.ts';
import { byId, joinedById, preparedForIds } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import type { Tables } from '../../db/tables/index.ts';
import { orRefuse, Problem } from '../../errors/problem.ts';
import { readSettings } from '../../settings/library.ts';
import { type CalendarSettings, daysOverdue } from '../calendar.ts';
import { fromOverridesColumn } from '../overrides.ts';
import { loanSuspendedUntil } from '../suspensions.ts';

const describeLoans = (loans: SelectQueryBuilder<Tables, 'loans', object>) =>
  loans
    .innerJoin('books', 'books.id', 'loans.book_id')
    .innerJoin('titles', 'titles.id', 'books.title_id')
    .leftJoin('members', 'members.id', 'loans.member_id')
    .select(['loans.id', 'loans.book_id as bookId', 'loans.member_id as memberId'])
    .select(['loaned_at as loanedAt', 'due_on as dueOn', 'returned_at as returnedAt'])
    .select([
      'renewals',
      'ended_as as endedAs',
      'found_at as foundAt',
      loanSuspendedUntil.as('suspendedUntil'),
      'overrides',
    ])
    .select(['books.title_id as titleId', 'title', 'volume', 'author', 'barcode'])
    .select('members.name as memberName');

export const selectLoans = (db: Db) => describeLoans(db.selectFrom('loans'));

export type LoanRow = InferResult<ReturnType<typeof selectLoans>>[number];

export const showLoan = <Row extends LoanRow>(settings: CalendarSettings, row: Row, now: Date) => ({
  ...row,
  overrides: fromOverridesColumn(row.overrides),
  daysOverdue: daysOverdue(settings, row.dueOn, row.returnedAt ? new Date(row.returnedAt) : now),
});

export async function showLoans<Row extends LoanRow>(db: Db, rows: Row[], now: Date) {
  const settings = await readSettings(db);
  return rows.map((row) => showLoan(settings, row, now));
}

export const findLoanRows = joinedById('loans', describeLoans);

export async function findLoan(db: Db, id: number | null, now: Date): Promise<Loan | null> {
  if (id === null) return null;
  const [rows, settings] = await Promise.all([findLoanRows(db, [id]), readSettings(db)]);
  const row = rows.get(id);
  return row ? showLoan(settings, row, now) : null;
}

export const getLoan = async (db: Db, id: number, now: Date) =>
  orRefuse((await findLoan(db, id, now)) ?? undefined, 'LOAN_NOT_FOUND');

/** The loans on which these copies were lost, and have not been found. */
export async function findLostLoans(db: Db, bookIds: number[]) {
  if (bookIds.length === 0) return [];
  return db
    .selectFrom('loans')
    .select(['id', 'book_id as bookId', 'returned_at as returnedAt'])
    .where(db.oneOf('book_id', bookIds))
    .where('ended_as', '=', 'lost')
    .where('found_at', 'is', null)
    .execute();
}

/** Never before the loss, whatever time a scan or an import names. */
export const timeOfFind = ({ returnedAt }: Pick<Loan, 'returnedAt'>, at: Date) =>
  new Date(Math.max(at.getTime(), Date.parse(returnedAt ?? at.toISOString()))).toISOString();

const selectParties = preparedForIds((db, ids) =>
  db
    .selectFrom('loans')
    .select(['id', 'book_id as bookId', 'member_id as memberId'])
    .where(db.oneOf('id', ids)),
);

/** The copy and the borrower of each loan, in the order asked. */
export async function findParties(db: Db, ids: number[]) {
  const loans = byId(await selectParties(db, ids));
  return ids.map((id) => loans.get(id));
}

/** Someone else's loan or hold is answered as if there were none. */
export const maySee = (actor: Actor, { memberId }: Pick<Loan, 'memberId'>) =>
  memberId === actor.id || isStaff(actor);

export async function getVisibleLoan(db: Db, actor: Actor, id: number, now: Date) {
  const loan = await getLoan(db, id, now);
  if (!maySee(actor, loan)) throw new Problem('LOAN_NOT_FOUND');
  return loan;
}
