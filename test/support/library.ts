import { expect, onTestFinished } from 'vitest';
import { createToken } from '../../src/auth/credentials.ts';
import { passwords } from '../../src/auth/passwords.ts';
import { getBook } from '../../src/catalogue/book-queries.ts';
import { addBook } from '../../src/catalogue/book-writing.ts';
import { checkLibrary } from '../../src/cli/check-library.ts';
import { openDatabase } from '../../src/db/database.ts';
import { getMember } from '../../src/members/queries.ts';
import { addMember } from '../../src/members/writing.ts';
import { startServer } from '../../src/server/server.ts';
import { Caller } from './caller.ts';
import { emptyDatabase } from './databases.ts';
import { undeclaredSubjects } from './subjects.ts';

/** A Monday. */
export const START = '2027-03-01T09:00:00.000Z';

/** Time really passes when a test moves the clock forward, except by as much as it has jumped. */
function uptimeBeside(clock, time) {
  const read = () => clock().getTime() - (time.jumpedMs ?? 0);
  let [last, uptime] = [read(), 0];
  return () => {
    const reading = read();
    uptime += Math.max(0, reading - last);
    last = reading;
    return uptime;
  };
}

/** A real server on loopback for the running test, with a clock that the test sets. */
export async function startEmptyLibrary(kind, options = {}) {
  const db = options.db ?? (await emptyDatabase(kind));
  const time = options.time ?? { now: new Date(START) };
  const logged = [];
  const log = { write: (line) => logged.push(JSON.parse(line)) };
  const clock = options.clock ?? (() => time.now);
  const uptime = uptimeBeside(clock, time);
  // With no look-up services, so that no test goes online.
  const defaults = { host: '127.0.0.1', port: 0, log, clock, uptime, lookup: {} };
  const server = await startServer({ ...defaults, ...options, db });
  let closing;
  const close = () => {
    closing ??= server.close();
    return closing;
  };
  onTestFinished(async () => {
    await close();
    expect(undeclaredSubjects(server.services)).toEqual([]);
  });
  const { database } = server.services;
  const rows = async (sql) => (await database.read.query({ sql })).rows;

  return {
    ...server,
    close,
    db,
    database,
    logged,
    rows,
    execute: (sql) => database.transaction((tx) => tx.query({ sql })),
    /** Lets time pass while the server runs. To go back is a jump. */
    setTime(instant) {
      time.now = new Date(instant);
    },
    /** Sets the clock, with no time passing. */
    jumpTo(instant) {
      time.jumpedMs = (time.jumpedMs ?? 0) + (new Date(instant).getTime() - time.now.getTime());
      time.now = new Date(instant);
    },
    visitor: () => new Caller(server.url),

    /** Another server on the same database and clock, with connections of its own. */
    async secondServer(more = {}) {
      // The turns that this one would have had in the time that has passed.
      await server.tasks.run('clock');
      return startEmptyLibrary(kind, { db, time, ...more });
    },

    /** A new member, as a caller with a bearer token and the member's `id`, `card` and `name`. */
    async member({ password = undefined, ...fields } = {}) {
      const passwordHash = password && (await passwords.hash(password));
      return database.transaction(async (tx) => {
        const id = await addMember(tx, { name: 'Test Reader', ...fields, passwordHash }, clock());
        const caller = new Caller(server.url, {
          authorization: `Bearer ${await createToken(tx, id)}`,
        });
        return Object.assign(caller, await getMember(tx, id));
      });
    },

    book: (fields = {}) =>
      database.transaction(async (tx) =>
        getBook(tx, await addBook(tx, { title: 'Human Acts', ...fields }, clock())),
      ),

    /** The stored rules that are broken. */
    async faults() {
      // Opened anew, as by the command: SQLite checks a search index against what it has cached of it.
      const fresh = await openDatabase(db);
      const results = await checkLibrary(fresh.read).finally(fresh.close);
      return results.filter(({ faults }) => faults.length > 0);
    },

    /** Every row of every table, to show that something changed nothing. */
    async snapshot() {
      const tables = await rows(
        kind === 'sqlite'
          ? `select name from pragma_table_list where schema = 'main' and type = 'table' and name not like 'sqlite_%'`
          : 'select tablename as name from pg_tables where schemaname = current_schema()',
      );
      const dump = async ({ name }) => [name, await rows(`select * from ${name} order by 1`)];
      return Object.fromEntries(await Promise.all(tables.map(dump)));
    },
  };
}

/** The same, with an `admin` to call as. */
export async function startLibrary(kind, options = {}) {
  const library = await startEmptyLibrary(kind, options);
  const admin = await library.member({ name: 'Test Admin', card: 'ADMIN', role: 'admin' });
  return { ...library, admin };
}
