import { copyFileSync, readFileSync, renameSync, statSync } from 'node:fs';
import { gate } from '@lendonce/idempotency/testing';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../src/db/database.ts';
import { storageFault } from '../../src/errors/storage.ts';
import { emptyDatabase } from '../support/databases.ts';

/** More than the log may hold. */
const LARGE_BYTES = 34_000_000;

async function open() {
  const file = await emptyDatabase('sqlite');
  const database = await openDatabase(file);
  onTestFinished(database.close);
  const write = (bytes) =>
    database.transaction((tx) =>
      tx.query({ sql: `insert into covers (content_type, image) values ('', zeroblob(${bytes}))` }),
    );
  const copiedOut = () =>
    vi.waitFor(
      async () => {
        await write(1);
        expect(logPages(file)).toBeLessThan(100);
      },
      { timeout: 20_000 },
    );
  return { file, database, write, copiedOut };
}

function logPages(file) {
  const connection = new Sqlite(file);
  const [{ log }] = connection.pragma('wal_checkpoint(noop)');
  connection.close();
  return log;
}

test("SQLite's log is copied out after the commit that fills it, and then starts afresh", async () => {
  const { file, write, copiedOut } = await open();
  await write(LARGE_BYTES);
  expect(statSync(file).size).toBeLessThan(LARGE_BYTES);
  await copiedOut();
  expect(statSync(file).size).toBeGreaterThan(LARGE_BYTES);
});

test('a long read only delays that, and goes on seeing its own state', async () => {
  const { database, write, copiedOut } = await open();
  const held = gate();
  const covers = (db) => db.selectFrom('covers').select('id').execute();
  const reading = database.longRead(async (db) => {
    await covers(db);
    await held.pass();
    return covers(db);
  });
  await held.reached();
  await write(LARGE_BYTES);
  held.open();
  expect(await reading).toEqual([]);
  await copiedOut();
});

test('closing meanwhile leaves one whole file', async () => {
  const { file, database, write } = await open();
  await write(LARGE_BYTES);
  await database.close();
  copyFileSync(file, `${file}.copy`);
  const copy = new Sqlite(`${file}.copy`);
  onTestFinished(() => copy.close());
  expect(copy.prepare('select length(image) from covers').pluck().all()).toEqual([LARGE_BYTES]);
});

test.skipIf(process.platform === 'win32')(
  "the log is never copied into another file that has taken the library's place",
  async () => {
    const [{ file, database, write }, other] = [await open(), await open()];
    await write(1);
    await other.database.close();
    const before = readFileSync(other.file);
    renameSync(file, `${file}.away`);
    renameSync(other.file, file);

    const reading = database.longRead((db) => db.selectFrom('covers').select('id').execute());
    const [outcome] = await Promise.allSettled([reading]);
    await database.close();
    expect(readFileSync(file).equals(before)).toBe(true);
    expect(storageFault(outcome.reason)).toBe('moved');
  },
);
