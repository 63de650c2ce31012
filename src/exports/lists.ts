import type { SelectQueryBuilder } from 'kysely';
import type { Db } from '../db/db.ts';
import type { Cell } from '../files/write-csv.ts';
import { pagesOf } from '../http/pages-of.ts';
import { selectMembers } from '../members/queries.ts';

/** `columns` gives each heading's value. The headings are ones that an import recognises. */
async function* list<Schema, Table extends keyof Schema, Row extends { id: number }>(
  query: SelectQueryBuilder<Schema, Table, Row>,
  id: string,
  columns: Record<string, (row: NoInfer<Row>) => Cell>,
) {
  const values = Object.values(columns);
  yield [Object.keys(columns)];
  for await (const rows of pagesOf(query, id)) {
    yield rows.map((row) => values.map((value) => value(row)));
  }
}

export const memberRows = (db: Db) =>
  list(selectMembers(db), 'id', {
    Card: (member) => member.card,
    Name: (member) => member.name,
    Email: (member) => member.email,
    Language: (member) => member.language,
    Role: (member) => member.role,
    Category: (member) => member.category,
    Grade: (member) => member.grade,
    Group: (member) => member.group,
    Number: (member) => member.number,
    'Expires on': (member) => member.expiresOn,
    State: ({ retiredAt, blockedAt }) =>
      [retiredAt && 'retired', blockedAt && 'blocked'].filter(Boolean).join(' and ') || 'active',
    'Block reason': (member) => member.blockReason,
  });

export const loanRows = (db: Db) =>
  list(
    db
      .selectFrom('loans')
      .innerJoin('books', 'books.id', 'loans.book_id')
      .innerJoin('titles', 'titles.id', 'books.title_id')
      .leftJoin('members', 'members.id', 'loans.member_id')
      .select(['loans.id', 'card', 'name', 'barcode', 'title'])
      .select(['loaned_at', 'due_on', 'returned_at', 'renewals', 'books.deleted_at']),
    'loans.id',
    {
      Card: (loan) => loan.card,
      Name: (loan) => loan.name,
      // A deleted book's barcode may be another's by now.
      Barcode: (loan) => (loan.deleted_at ? null : loan.barcode),
      Title: (loan) => loan.title,
      'Loaned at': (loan) => loan.loaned_at,
      'Due on': (loan) => loan.due_on,
      'Returned at': (loan) => loan.returned_at,
      Renewals: (loan) => loan.renewals,
      'Deleted barcode': (loan) => loan.deleted_at && loan.barcode,
    },
  );

export const holdRows = (db: Db) =>
  list(
    db
      .selectFrom('holds')
      .innerJoin('titles', 'titles.id', 'holds.title_id')
      .innerJoin('members', 'members.id', 'holds.member_id')
      .leftJoin('books', 'books.id', 'holds.book_id')
      .select(['holds.id', 'card', 'name', 'title', 'volume', 'author', 'isbn', 'barcode'])
      .select(['status', 'placed_at', 'holds.expires_on']),
    'holds.id',
    {
      Card: (hold) => hold.card,
      Name: (hold) => hold.name,
      Title: (hold) => hold.title,
      Volume: (hold) => hold.volume,
      Author: (hold) => hold.author,
      ISBN: (hold) => hold.isbn,
      Status: (hold) => hold.status,
      'Placed at': (hold) => hold.placed_at,
      Barcode: (hold) => hold.barcode,
      'Collect by': (hold) => hold.expires_on,
    },
  );
