import type { Static } from '@sinclair/typebox';
import type { OpenLoan } from '../../shared/api/loans.ts';
import type { Db } from '../db/db.ts';

/** Each member with the books that they still have, the first due first. */
export async function withOpenLoans<Member extends { id: number }>(db: Db, members: Member[]) {
  const loansOf = new Map(members.map(({ id }) => [id, [] as Static<typeof OpenLoan>[]]));
  const loans = await db
    .selectFrom('loans')
    .innerJoin('books', 'books.id', 'loans.book_id')
    .innerJoin('titles', 'titles.id', 'books.title_id')
    .select(['loans.id', 'loans.member_id as memberId', 'barcode', 'title', 'due_on as dueOn'])
    .where(db.oneOf('loans.member_id', [...loansOf.keys()]))
    .where('returned_at', 'is', null)
    .orderBy('loans.member_id')
    .orderBy('due_on')
    .orderBy('loans.id')
    .execute();
  for (const { memberId, ...loan } of loans) loansOf.get(memberId ?? 0)?.push(loan);
  return members.map((member) => ({ ...member, loans: loansOf.get(member.id) ?? [] }));
}
