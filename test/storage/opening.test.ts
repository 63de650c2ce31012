import { readFileSync, statSync } from 'node:fs';
import { gate } from '@lendonce/idempotency/testing';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/db/database.ts';
import { MIGRATIONS } from '../../src/db/migrations/index.ts';
import { lendonce, startProcess } from '../support/command-line.ts';
import { describeEachDatabase, emptyDatabase } from '../support/databases.ts';
import { startEmptyLibrary, startLibrary } from '../support/library.ts';

describeEachDatabase('opening a library', (kind) => {
  test('servers that start together migrate it once', async () => {
    const db = await emptyDatabase(kind);
    await Promise.all([1, 2, 3].map(() => startProcess(['serve', '--db', db])));
    const library = await startEmptyLibrary(kind, { db });
    expect(await library.rows('select version from migrations order by 1')).toEqual(
      MIGRATIONS.map((_, index) => ({ version: index + 1 })),
    );
  });

  test('one from a newer version is refused untouched', async () => {
    const library = await startLibrary(kind);
    await library.execute(`insert into migrations (version) values (${MIGRATIONS.length + 1})`);
    if (kind === 'sqlite') await library.close();
    const contents = () =>
      kind === 'sqlite' ? readFileSync(library.db, 'hex') : library.snapshot();
    const before = await contents();

    const { code, stderr } = await lendonce(['serve', '--port', '0', '--db', library.db]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('written by a newer Lendonce')]);
    expect(await contents()).toEqual(before);
  });

  test('a read never shows a loan that is not committed', async () => {
    const writing = gate();
    const library = await startLibrary(kind, { observers: { 'after-history': writing.pass } });
    const [reader, book] = [await library.member(), await library.book()];
    const borrowing = reader.post('/loans', { bookId: book.id });
    await writing.reached();
    expect((await reader.get('/loans')).body.items).toEqual([]);
    writing.open();
    const { body } = await borrowing;
    expect((await reader.get('/loans')).body.items).toMatchObject([body]);
  });
});

test('a SQLite file is written with WAL, full syncs and foreign keys, and is private', async () => {
  const file = await emptyDatabase('sqlite');
  const database = await openDatabase(file);
  const sql = 'select * from pragma_journal_mode, pragma_synchronous, pragma_foreign_keys';
  const { rows } = await database.transaction((tx) => tx.query({ sql }));
  await database.close();
  expect(rows).toEqual([{ journal_mode: 'wal', synchronous: 2, foreign_keys: 1 }]);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);
});
