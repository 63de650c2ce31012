import { sql } from 'kysely';
import type { Db } from './db.ts';
import { type Params, prepared } from './prepared.ts';
import type { Tables } from './tables/index.ts';

/**
 * Ids for rows that the transaction is about to insert, so that rows which point at them can be
 * sent along. One that goes unused is a gap. Insert before asking again.
 */
export function freshIds(table: keyof Tables) {
  const select = prepared((db, param: Params<{ count: number }>) => {
    const ids =
      db.dialect === 'postgres'
        ? sql<string>`(select json_agg(nextval(${sql.lit(`${table}_id_seq`)}))::text
            from generate_series(1, ${param('count')}::integer))`
        : sql<number>`(select seq from sqlite_sequence where name = ${sql.lit(table)})`;
    return db.selectNoFrom(sql<string | number | null>`${ids}`.as('ids'));
  });
  return async (tx: Db, count: number): Promise<number[]> => {
    const [row] = await select(tx, { count });
    if (typeof row?.ids === 'string') return JSON.parse(row.ids);
    return Array.from({ length: count }, (_, index) => Number(row?.ids) + 1 + index);
  };
}
