// SQL that changes no result, only the plan that a database chooses for it.
import { type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import type { Tables } from './tables/index.ts';

/** A text column whose index must not be used, because another condition finds far fewer rows. */
export const unindexedText = (column: string) => sql<string>`${sql.ref(column)} || ''`;

/** A number column to sort or group by without walking the whole table in its index's order. */
export const unindexedNumber = (column: string) => sql<number>`${sql.ref(column)} + 0`;

/** The same, for SQL that is written as plain text. */
export const unindexedNumberText = (column: string) => `${column} + 0`;

/**
 * True of every row. The partial indexes that list a whole table in order have this condition, so
 * that only a query which names it can use them, and a look-up of a few rows never does.
 */
export const USING_LIST_INDEX = {
  holds: sql<SqlBool>`holds.id > 0`,
  openLoansByDueDay: sql<SqlBool>`loans.due_on > '0001-01-01'`,
};

/** A value written into the SQL: a partial index serves a literal, but not a parameter. */
export const forPartialIndex = <const T extends string>(value: T) => sql.lit(value);

/** For `$call`: joins a table as the inner loop, on a condition in the WHERE. SQLite keeps that order. */
export const joinInOrder =
  <Inner extends keyof Tables>(table: Inner) =>
  <Outer extends keyof Tables, Row>(query: SelectQueryBuilder<Tables, Outer, Row>) =>
    query.crossJoin(table) as unknown as SelectQueryBuilder<Tables, Outer | Inner, Row>;

/** A condition that many rows meet, where PostgreSQL would expect almost none to, and plan for that. */
export const oftenTrue = (condition: RawBuilder<unknown>) =>
  sql<SqlBool>`case when ${condition} then true else false end`;

/**
 * A condition for the one row whose `column` is `value`, among those of a narrower index. Given a
 * plain equality, a planner that last saw an empty table might read all of any index with that column.
 */
export const firstFrom = (column: string, value: RawBuilder<unknown>) =>
  sql`${sql.ref(column)} >= ${value} order by ${sql.ref(column)} limit 1`;
