import Sqlite from 'better-sqlite3';
import pg from 'pg';

interface Made {
  id: number;
  /** A loan's book, or a hold's title. */
  target: number;
  /** Null for a loan of a member who was erased. */
  member: number | null;
  /** 1 for a loan that was returned, or a hold that was cancelled. */
  ended: number;
}

export interface StoredRows {
  loans: (Made & { renewals: number })[];
  holds: Made[];
  active: { book: number; loan: number }[];
  renewals: { loan: number }[];
  /** Those that have not been deleted, or merged into another. */
  books: { id: number }[];
  titles: { id: number }[];
  erased: { id: number }[];
  /** Those that were started, changed something and have not been undone. */
  imports: { id: number }[];
}

const QUERIES = {
  loans: `select id, book_id as target, member_id as member, renewals,
    case when returned_at is null then 0 else 1 end as ended from loans`,
  holds: `select id, title_id as target, member_id as member,
    case when status = 'cancelled' then 1 else 0 end as ended from holds`,
  active: 'select book_id as book, loan_id as loan from active_loans',
  renewals: 'select loan_id as loan from renewals',
  books: 'select id from books where deleted_at is null',
  titles: 'select id from titles where deleted_at is null',
  erased: 'select id from members where erased_at is not null',
  imports: `select id from imports
    where started_at is not null and status not in ('undone', 'unchanged')`,
};

async function readAll(query: (sql: string) => unknown) {
  const tables = [];
  for (const [name, sql] of Object.entries(QUERIES)) tables.push([name, await query(sql)]);
  return Object.fromEntries(tables) as StoredRows;
}

/** Reads with the databases' own drivers, once no server is running. */
export async function readStoredRows(location: string): Promise<StoredRows> {
  if (!location.startsWith('postgres://')) {
    const file = new Sqlite(location);
    return readAll((sql) => file.prepare(sql).all()).finally(() => file.close());
  }
  const client = new pg.Client(location);
  client.setTypeParser(pg.types.builtins.INT8, Number);
  await client.connect();
  return readAll(async (sql) => (await client.query(sql)).rows).finally(() => client.end());
}
