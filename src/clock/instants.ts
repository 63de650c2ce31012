import { sql } from 'kysely';
import type { Db } from '../db/db.ts';
import type { Invariant } from '../db/invariants.ts';
import type { Instant } from '../db/tables/core.ts';
import type { Tables } from '../db/tables/index.ts';
import { futureFrom } from '../time/future.ts';

type Columns = { [Table in keyof Tables]?: (keyof Tables[Table] & string)[] };

export const eachColumn = (columns: Columns) =>
  Object.entries(columns).flatMap(([table, names]) => names.map((column) => ({ table, column })));

/** When things happened, outside loans and holds, in the order in which rows are locked. */
export const RECORD_INSTANTS: Columns = {
  school_years: ['started_at', 'undone_at'],
  members: ['created_at', 'blocked_at', 'retired_at', 'erased_at'],
  titles: ['created_at', 'deleted_at'],
  books: ['created_at', 'deleted_at'],
  idle_returns: ['scanned_at'],
  scan_reviews: ['scanned_at', 'received_at'],
  refused_scans: ['scanned_at', 'received_at', 'settled_at'],
  loan_notes: ['created_at'],
  stocktakes: ['started_at', 'finished_at'],
  stocktake_scans: ['scanned_at'],
  imports: ['created_at', 'started_at'],
  import_uploads: ['created_at'],
  credentials: ['created_at'],
  invitations: ['created_at'],
  mail: ['created_at', 'finished_at'],
  audit_log: ['at'],
};

const LENDING_INSTANTS: Columns = {
  loans: ['loaned_at', 'returned_at', 'found_at'],
  renewals: ['renewed_at'],
  holds: ['placed_at', 'ready_at', 'ended_at'],
};

const ALL_INSTANTS = eachColumn({ ...RECORD_INSTANTS, ...LENDING_INSTANTS });

/** What the clock last showed to a library that has kept no record of it. */
export async function findLatestInstant(db: Db): Promise<Instant | undefined> {
  const found = [];
  for (const { table, column } of ALL_INSTANTS) {
    const latest = sql<{ at: Instant | null }>`
      select max(${sql.ref(column)}) as at from ${sql.table(table)}`;
    found.push(...(await latest.execute(db)).rows.flatMap(({ at }) => at ?? []));
  }
  return found.sort().at(-1);
}

/** For `lendonce check`. */
export function nothingInFuture(now: Date): Invariant {
  const counts = ALL_INSTANTS.map(
    ({ table, column }) => `select '${table}.${column}' as field, count(*) as how_many,
      cast(max(${column}) as text) as latest from ${table} where ${column} > '${futureFrom(now)}'`,
  );
  return {
    rule: 'Nothing is dated in the future',
    faults: `select * from (${counts.join(' union all ')}) as counts where how_many > 0`,
  };
}
