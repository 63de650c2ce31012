import { sql } from 'kysely';
import type { Db } from '../db/db.ts';

/** More than a menu can show. */
const MAX_CHOICES = 500;

/** Hops through the column's index from one value to the next, however many rows each has. */
export async function distinctValues(db: Db, table: 'titles' | 'books', name: string) {
  const column = sql.ref(name);
  const after = (value: string) => sql`(select ${column} from ${sql.table(table)}
    where ${column} > ${sql.raw(value)} and deleted_at is null order by ${column} limit 1)`;
  const { rows } = await sql<{ value: string }>`
    with recursive hops (value) as (
      select ${after("''")}
      union all select ${after('hops.value')} from hops where value is not null
    )
    select value from hops where value is not null limit ${MAX_CHOICES}`.execute(db);
  return rows.map(({ value }) => value);
}
