import { sql } from 'kysely';
import type { BOOK_STATUSES } from '../../shared/api/catalogue-fields.ts';
import { oftenTrue } from '../db/planner-hints.ts';

// Of the `books` row in scope. With EXISTS, PostgreSQL would read every loan to show one page.
export const activeLoan = sql<number | null>`(select loan_id from active_loans
  where book_id = books.id)`;
export const readyHold = sql<number | null>`(select id from holds
  where book_id = books.id and status = 'ready')`;

/** The status of the `books` row in scope. It is derived, so a borrow never updates a book. */
export const bookStatus = sql<(typeof BOOK_STATUSES)[number]>`case
  when ${activeLoan} is not null then 'on-loan'
  when ${readyHold} is not null then 'on-hold-shelf'
  when books.state = 'circulating' then 'available'
  when books.state = 'lost' then 'lost'
  else 'withdrawn' end`;

export const availableBook = oftenTrue(
  sql`books.deleted_at is null and ${bookStatus} = 'available'`,
);
