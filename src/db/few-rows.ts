import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import type { Db } from './db.ts';

/** Among 100,000 rows, sorting this many costs what a walk in order does to find a page of them. */
const FEW = 2000;

/**
 * Decides how to page through rows in an order that their filter's index does not have: sort them
 * all where they are few, or else walk the order's index. SQLite's planner cannot tell which.
 */
export async function areFew<Schema, Table extends keyof Schema>(
  db: Db,
  rows: SelectQueryBuilder<Schema, Table, unknown>,
): Promise<boolean> {
  const some = rows.clearSelect().select(sql.lit(1).as('one')).limit(FEW);
  const { count } = await db
    .selectFrom(some.as('some_rows'))
    .select(sql<number>`count(*)`.as('count'))
    .executeTakeFirstOrThrow();
  return count < FEW;
}

/** For few rows. Given a plain IN, PostgreSQL might still walk the order to meet them. */
export const amongFew = (db: Db, column: string, values: Expression<unknown>) =>
  db.dialect === 'postgres'
    ? sql<SqlBool>`${sql.ref(column)} = any(array${values})`
    : sql<SqlBool>`${sql.ref(column)} in ${values}`;

/** For many rows. Where SQLite sees an index for a condition, it sorts all that meet it. */
export const testedPerRow = (db: Db, condition: Expression<SqlBool>) =>
  db.dialect === 'postgres' ? condition : sql<SqlBool>`case when ${condition} then true end`;

/** For many rows. Given EXISTS, PostgreSQL might gather all the matches before it pages. */
export const existsPerRow = <Schema, Table extends keyof Schema>(
  matches: SelectQueryBuilder<Schema, Table, unknown>,
) => sql<SqlBool>`${matches.limit(1)} is not null`;
