import { type RawBuilder, sql } from 'kysely';
import { pageByPosition, type Report } from './report.ts';

/** A lost or withdrawn copy is no longer part of the collection. */
export const isHeld = sql<boolean>`state in ('circulating', 'damaged')`;

const first = sql`substr(call_number, 1, 1)`;
const letters = sql`length(call_number) - length(ltrim(upper(call_number), 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'))`;

const DIVISIONS = {
  type: sql<string | null>`type`,
  location: sql<string | null>`location`,
  /** The hundreds of a decimal number, such as 800, or the letters in front, such as FIC or PR. */
  class: sql<string | null>`case
    when ${first} between '0' and '9' then ${first} || '00'
    when ${letters} > 0 then upper(substr(call_number, 1, ${letters}))
    else ${first} end`,
};

const countWhere = (condition: RawBuilder<unknown>) =>
  sql<number>`count(*) filter (where ${condition})`;

export const holdings: Report<'GET /reports/holdings'> = (db, query) => {
  const division = DIVISIONS[query.by ?? 'type'];
  const rows = db
    .selectFrom('books')
    .leftJoin('active_loans', 'active_loans.book_id', 'books.id')
    .select([
      division.as('name'),
      sql<number>`count(distinct title_id) filter (where ${isHeld})`.as('titles'),
      countWhere(isHeld).as('books'),
      sql<number>`count(loan_id)`.as('onLoan'),
      countWhere(sql`state = 'damaged'`).as('damaged'),
      countWhere(sql`state = 'lost'`).as('lost'),
      countWhere(sql`state = 'withdrawn'`).as('withdrawn'),
    ])
    .where('deleted_at', 'is', null)
    .groupBy(division)
    .orderBy(division, (order) => order.nullsLast());
  return pageByPosition(query, rows);
};
