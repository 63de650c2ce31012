import { randomUUID } from 'node:crypto';
import { Rule } from '../../shared/api/rules.ts';
import { csrfTokenOf, SESSION_COOKIE } from '../../src/auth/cookie.ts';
import { createSession } from '../../src/auth/credentials.ts';
import { addBooks } from '../../src/catalogue/book-writing.ts';
import { findOrAddTitles } from '../../src/catalogue/titles.ts';
import { rulesSection } from '../../src/circulation/rules/rule.ts';
import { type Database, openDatabase } from '../../src/db/database.ts';
import type { Db } from '../../src/db/db.ts';
import { validate } from '../../src/http/validation.ts';
import { addMembers } from '../../src/members/writing.ts';
import { readSettings, saveSettings } from '../../src/settings/library.ts';
import { startRedis } from '../../test/support/redis-server.ts';
import { httpRequest } from '../support/load.ts';
import { plainLoanTables } from '../support/plain-loans.ts';
import { type Program, processFile, startLendonce, startProgram } from '../support/program.ts';
import { type DatabaseKind, queryPostgres, type Surroundings } from '../support/surroundings.ts';

export const BOOKS = 400_000;
export const MEMBERS = 20_000;
/** Checked on every borrow, but high enough that none is refused. */
export const MAX_LOANS = 1000;
const COPIES_A_TITLE = 4;
const ROWS_A_STEP = 2000;

/** Something that answers `POST /loans`. Books and members are numbered from 1. */
export interface Contender {
  url: string;
  borrow(bookId: number, memberId: number, key?: string): string;
  /** Loans that have both their history row and their active row. */
  countOpenLoans(): Promise<number>;
  /** Starts again, with its PostgreSQL behind a millisecond of delay. */
  moveAway(): Promise<void>;
}

const COUNT_OPEN = `select count(*) as count from loans
  join active_loans on loan_id = id and active_loans.book_id = loans.book_id`;

export const keyHeader = (key: string = randomUUID()) => `idempotency-key: ${key}\r\n`;

async function movable(around: Surroundings, db: string, start: (db: string) => Promise<Program>) {
  const near = await around.keep(start(db));
  return {
    url: near.url,
    async moveAway() {
      await near.stop();
      const delayed = await around.keep(startProgram([processFile('delay'), db]));
      this.url = (await around.keep(start(delayed.url))).url;
    },
  };
}

export async function startPeer(around: Surroundings): Promise<Contender> {
  const db = await around.emptyDatabase('postgres');
  await queryPostgres(db, `${plainLoanTables(BOOKS)} analyze books`);
  const redis = await around.keep(startRedis());
  return {
    ...(await movable(around, db, (url) => startProgram([processFile('peer'), url, redis.url]))),
    borrow: (bookId, memberId, key) =>
      httpRequest('POST', '/loans', keyHeader(key), { bookId, memberId }),
    countOpenLoans: async () => Number((await queryPostgres(db, COUNT_OPEN))[0].count),
  };
}

export const cardOf = (memberId: number) => `M${memberId}`;
export const barcodeOf = (bookId: number) => `B${bookId}`;

export async function startLibrary(around: Surroundings, kind: DatabaseKind) {
  const db = await around.emptyDatabase(kind);
  const database = await openDatabase(db);
  await around.keep(Promise.resolve({ stop: database.close }));
  if (kind === 'postgres') await keepTinyStatistics(db);
  const sessions = await fill(database);
  const server = await movable(around, db, startLendonce);
  const signedIn = (memberId: number, key?: string) => sessions[memberId - 1] + keyHeader(key);
  return {
    ...server,
    asAdmin: () => signedIn(MEMBERS + 1),
    borrow: (bookId: number, memberId: number, key?: string) =>
      httpRequest('POST', '/loans', signedIn(memberId, key), { bookId }),
    countOpenLoans: async () =>
      Number((await database.read.query<{ count: number }>({ sql: COUNT_OPEN })).rows[0]?.count),
  };
}

/** Returns the headers of each member's session, and last an admin's. */
async function fill(database: Database): Promise<string[]> {
  const now = new Date();
  const numbers = (from: number, count: number) =>
    Array.from({ length: count }, (_, index) => from + index);
  for (let first = 1; first <= BOOKS; first += ROWS_A_STEP) {
    await database.transaction(async (tx) => {
      const ids = numbers(first, ROWS_A_STEP);
      const titles = ids.map((id) => ({ title: `Title ${Math.ceil(id / COPIES_A_TITLE)}` }));
      const found = await findOrAddTitles(tx, titles, now);
      const books = found.map(({ id }, index) => ({
        titleId: id,
        barcode: barcodeOf(first + index),
      }));
      await addBooks(tx, books, now);
    });
  }
  return database.transaction(async (tx) => {
    await turnRulesOn(tx);
    const ids = numbers(1, MEMBERS + 1);
    const role = (id: number) => (id > MEMBERS ? 'admin' : 'member');
    await addMembers(
      tx,
      ids.map((id) => ({ name: `Reader ${id}`, card: cardOf(id), role: role(id) })),
      now,
    );
    const cookies = await Promise.all(ids.map((id) => createSession(tx, id, now)));
    return cookies.map(
      (cookie) => `cookie: ${SESSION_COOKIE}=${cookie}\r\nx-csrf-token: ${csrfTokenOf(cookie)}\r\n`,
    );
  });
}

/** A calendar, suspension for lateness, a limit and exceptions: all are consulted on every borrow. */
async function turnRulesOn(tx: Db) {
  const calendar = { timeZone: 'Asia/Seoul', closedWeekdays: [7], closedDates: ['12-24/01-02'] };
  await saveSettings(tx, { ...(await readSettings(tx)), ...calendar, lateness: 'suspend' });
  const standard = { ...(await rulesSection.read(tx)).standard, maxLoans: MAX_LOANS };
  const rules = [
    { id: 1, category: 'Teacher', type: null, loanDays: 30 },
    { id: 2, category: null, type: 'Reference', referenceOnly: true },
  ].map((rule) => validate(Rule, rule));
  await rulesSection.save(tx, { standard, rules, lastId: rules.length });
}

/** The planner's worst case: it goes on believing that every table is empty. */
async function keepTinyStatistics(db: string) {
  const tables = `select tablename as name from pg_tables where schemaname = 'public'`;
  for (const { name } of await queryPostgres(db, tables)) {
    await queryPostgres(
      db,
      `alter table ${name} set (autovacuum_enabled = false); analyze ${name}`,
    );
  }
}
