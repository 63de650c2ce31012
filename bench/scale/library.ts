import { createToken } from '../../src/auth/credentials.ts';
import { passwords } from '../../src/auth/passwords.ts';
import { addBooks } from '../../src/catalogue/book-writing.ts';
import { findOrAddTitles } from '../../src/catalogue/titles.ts';
import { type Database, openDatabase } from '../../src/db/database.ts';
import type { Db } from '../../src/db/db.ts';
import { addMember, addMembers } from '../../src/members/writing.ts';
import { indexingOnce } from '../../src/search/titles.ts';
import { sampleBook, TITLES } from '../search/sample-titles.ts';

export const SMALL = { books: 2000, members: 500, pastLoans: 10_000 };
export const LARGE = { books: 1_000_000, members: 100_000, pastLoans: 5_000_000 };
export type Size = typeof SMALL;

/** A book that is in, and whose title nobody waits for. Each turn has its own. */
export const freeBook = ({ books }: Size, turn: number) => 11 + ((turn * 7919) % (books / 40)) * 40;
export const anyOf = (count: number, turn: number) => 1 + ((turn * 7919) % count);

export const PASSWORD = 'benchmark password';
const CLASS_SIZE = 25;
const BOOKS_A_STEP = 2000;
const HISTORY_DAYS = 5 * 365;

/** The same titles begin both libraries, and a fifth of them are Korean. */
export const sampleTitle = (id: number) => sampleBook((id * 7919) % TITLES);

const numbers = (first: number, count: number) =>
  Array.from({ length: count }, (_, index) => first + index);

/** Two titles have five copies between them. Book N has the barcode BN. */
async function addShelves(database: Database, size: Size, now: Date) {
  for (let first = 1; first <= size.books; first += BOOKS_A_STEP) {
    const ids = numbers(first, BOOKS_A_STEP);
    const samples = ids.map((id) => sampleTitle(Math.ceil(id * 0.4)));
    await database.transaction((tx) =>
      indexingOnce(tx, async () => {
        const titles = await findOrAddTitles(tx, samples, now);
        const books = titles.map(({ id }, at) => {
          return { ...samples[at], titleId: id, barcode: `B${first + at}` };
        });
        await addBooks(tx, books, now);
      }),
    );
  }
}

/** Member N has the card CN. */
const sampleMember = (id: number) => ({
  name: sampleTitle(id).author,
  card: `C${id}`,
  category: id % 10 === 0 ? 'Teacher' : 'Pupil',
  grade: String(Math.floor(id / CLASS_SIZE / 10) + 1),
  group: String((Math.floor(id / CLASS_SIZE) % 10) + 1),
  number: (id % CLASS_SIZE) + 1,
});

/**
 * Past loans favour low ids: book 1 has had a hundred times its share in the large library. Every eighth
 * book is out now, a third of those overdue, and the title of every fortieth is waited for.
 * A fifth of the members have a notice that could not be sent.
 */
async function addHistory(tx: Db, { books, members, pastLoans }: Size, now: Date) {
  const run = (sql: string) => tx.query<{ name: string; sql: string }>({ sql });
  const upTo = (last: number) =>
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${last})`;
  const daysAgo = (days: string, format = '%Y-%m-%dT%H:%M:%fZ') =>
    `strftime('${format}', ${now.getTime() / 1000} - (${days}) * 86400, 'unixepoch')`;
  const skewed = (count: number, prime: number) =>
    `1 + cast(${count} * pow(i * ${prime} % 1000003 / 1000003.0, 1.5) as integer)`;
  const addLoans = (count: number, book: string, member: string, age: string, returned: string) =>
    run(`insert into loans
      (book_id, member_id, loaned_at, due_on, returned_at, borrower_grade, borrower_group)
      ${upTo(count)} select ${book}, id, ${daysAgo(age)}, ${daysAgo(`${age} - 14`, '%Y-%m-%d')},
        ${returned}, grade, group_name from n cross join members on id = ${member}`);

  // Building an index once is several times faster than keeping it up row by row.
  const indexes = await run(`select name, sql from sqlite_schema
    where type = 'index' and sql is not null and tbl_name = 'loans'`);
  for (const { name } of indexes.rows) await run(`drop index ${name}`);
  const age = `32 + ${HISTORY_DAYS}.0 * (${pastLoans} - i) / ${pastLoans}`;
  const [anyBook, anyMember] = [skewed(books, 104_729), skewed(members, 611_953)];
  await addLoans(pastLoans, anyBook, anyMember, age, daysAgo(`${age} - 10`));
  const openAge = `21.0 * (${books / 8} - i) / ${books / 8}`;
  await addLoans(books / 8, 'i * 8', `1 + i * 7 % ${members}`, openAge, 'null');
  for (const { sql } of indexes.rows) await run(sql);

  await run(`insert into active_loans (book_id, loan_id)
    select book_id, id from loans where returned_at is null`);
  await run(`insert into holds (title_id, member_id, placed_at) ${upTo(books / 40)}
    select title_id, 1 + i * 11 % ${members}, ${daysAgo('1')} from n join books on id = i * 40`);
  await run(`insert into mail
    (message_id, kind, member_id, status, priority, next_try_at, expires_at, created_at)
    ${upTo(members / 5)} select i, 'overdue', i, 'failed', 1, ${daysAgo('1')}, ${daysAgo('-1')},
      ${daysAgo('1')} from n`);
}

/** Fills a SQLite file with a sample library, and returns the token of its admin, ADMIN. */
export async function fillLibrary(file: string, size: Size): Promise<string> {
  const database = await openDatabase(file);
  const now = new Date();
  database.forBulkWrites();
  await addShelves(database, size, now);
  const passwordHash = await passwords.hash(PASSWORD);
  const token = await database.transaction(async (tx) => {
    await addMembers(tx, numbers(1, size.members).map(sampleMember), now);
    await addHistory(tx, size, now);
    const admin = { name: 'Sample Admin', card: 'ADMIN', role: 'admin', passwordHash } as const;
    return createToken(tx, await addMember(tx, admin, now));
  });
  await database.close();
  return token;
}
