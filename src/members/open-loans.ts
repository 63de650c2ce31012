import { groupBy } from '../../shared/group-by.ts';
import { idsOf } from '../db/by-id.ts';
import type { Db } from '../db/db.ts';

/** Each member with the books that they still have, the first due first. */
export async function withOpenLoans<Member extends { id: number }>(db: Db, members: Member[]) {
  const loans = await db
    .selectFrom('loans')
    .innerJoin('books', 'books.id', 'loans.book_id')
    .innerJoin('titles', 'titles.id', 'books.title_id')
    .select(['loans.id', 'loans.member_id as memberId', 'barcode', 'title', 'due_on as dueOn'])
    .where(db.oneOf('loans.member_id', idsOf(members)))
    .where('returned_at', 'is', null)
    .orderBy('loans.member_id')
    .orderBy('due_on')
    .orderBy('loans.id')
    .execute();
  const loansOf = groupBy(loans, ({ memberId }) => memberId);
  const shown = (id: number) => (loansOf.get(id) ?? []).map(({ memberId: _, ...loan }) => loan);
  return members.map((member) => ({ ...member, loans: shown(member.id) }));
}
