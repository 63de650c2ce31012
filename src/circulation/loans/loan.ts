import type { InferResult, SelectQueryBuilder } from 'kysely';
import type { Actor } from '../../../shared/api/access.ts';
import { isStaff } from '../../../shared/api/access.ts';
import type { Loan } from '../../../shared/api/loans.ts';
import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import type { Tables } from '../../db/tables/index.ts';
import { Problem } from '../../errors/problem.ts';
import type { CallOf } from '../../http/call.ts';
import { readSettings } from '../../settings/library.ts';
import { byId } from '../borrowers.ts';
import { type CalendarSettings, daysOverdue } from '../calendar.ts';
import type { Ids } from '../locks.ts';
import { fromOverridesColumn } from '../overrides.ts';

const describeLoans = (loans: SelectQueryBuilder<Tables, 'loans', object>) =>
  loans
    .innerJoin('books', 'books.id', 'loans.book_id')
    .innerJoin('titles', 'titles.id', 'books.title_id')
    .leftJoin('members', 'members.id', 'loans.member_id')
    .select(['loans.id', 'loans.book_id as bookId', 'loans.member_id as memberId'])
    .select(['loaned_at as loanedAt', 'due_on as dueOn', 'returned_at as returnedAt'])
    .select(['renewals', 'ended_as as endedAs', 'suspended_until as suspendedUntil', 'overrides'])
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

const selectById = prepared((db, param: Params<Ids & { count: number }>) => {
  // The limit makes a planner find these loans first, and not merge whole indexes with them.
  const chosen = db
    .selectFrom('loans')
    .selectAll()
    .where(db.oneOf('id', param('ids')))
    .limit(param('count'));
  return describeLoans(db.selectFrom(chosen.as('loans')) as never);
});

export const findLoanRows = async (db: Db, ids: number[]): Promise<Map<number, LoanRow>> =>
  byId(ids.length > 0 ? await selectById(db, { ids, count: ids.length }) : []);

export async function findLoan(db: Db, id: number | null, now: Date): Promise<Loan | null> {
  const rows = id === null ? [] : await selectById(db, { ids: [id], count: 1 });
  return (await showLoans(db, rows, now))[0] ?? null;
}

/** Someone else's loan or hold is answered as if there were none. */
export const maySee = (actor: Actor, { memberId }: Pick<Loan, 'memberId'>) =>
  memberId === actor.id || isStaff(actor);

/** The loan that a request's path names. */
export async function getLoan(db: Db, { actor, params, now }: CallOf<Actor, { id: number }>) {
  const loan = await findLoan(db, params.id, now);
  if (!loan || !maySee(actor, loan)) throw new Problem('LOAN_NOT_FOUND');
  return loan;
}
