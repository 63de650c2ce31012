import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { takeBackup } from '../../src/backup/take.ts';
import { lendonce, startProcess } from '../support/command-line.ts';
import { describePostgres, emptyDatabase } from '../support/databases.ts';
import { startEmptyLibrary, startLibrary } from '../support/library.ts';
import { backupPath, damageTable, lastingRows, startUsedLibrary } from './lived-in.ts';

const execute = (sql) => (file) => new Sqlite(file).exec(sql).close();
const rewrite = (change) => (file) => writeFileSync(file, change(readFileSync(file)));
const foreignAt = (version) => (file) => {
  writeFileSync(file, '');
  execute(`create table migrations (version); insert into migrations values (${version})`)(file);
};
const failure = (text) => ({ code: 1, stderr: expect.stringContaining(text) });

async function goodBackup() {
  const [library, file] = [await startUsedLibrary('sqlite'), backupPath()];
  await takeBackup(library.db, file);
  return { library, file };
}

test.each([
  ['an empty file', rewrite(() => ''), 'not a Lendonce backup'],
  ['a compressed backup', rewrite(gzipSync), 'unpack it first'],
  ["another program's database", execute('drop table migrations'), 'not a Lendonce backup'],
  ['a database with migrations of its own', foreignAt('20240101120000'), 'not a Lendonce backup'],
  ['a database whose migrations have names', foreignAt("'1.2.0'"), 'not a Lendonce backup'],
  ['a database with one migration', foreignAt('1'), 'not a Lendonce backup'],
  ['a backup less its last bytes', rewrite((bytes) => bytes.subarray(0, -100)), 'cut short'],
  ['half a backup', rewrite((bytes) => bytes.subarray(0, bytes.length / 2)), 'cut short'],
  ['a backup with a damaged page', (file) => damageTable(file, 'loans'), 'damaged'],
  ['a newer backup', execute('insert into migrations values (999)'), 'Upgrade Lendonce'],
])('%s is refused by name, and nothing is left behind', async (_name, spoil, message) => {
  const [{ file }, db] = [await goodBackup(), await emptyDatabase('sqlite')];
  spoil(file);
  expect(await lendonce(['restore', file, '--db', db, '--force'])).toMatchObject(failure(message));
  expect(readdirSync(dirname(db))).toEqual([]);
});

test("a running library's file is restored with its log, and refused without it", async () => {
  const library = await startUsedLibrary('sqlite');
  const [copy, db] = [backupPath(), await emptyDatabase('sqlite')];
  copyFileSync(library.db, copy);
  expect(await lendonce(['restore', copy, '--db', db])).toMatchObject(failure('-wal'));
  expect([readdirSync(dirname(db)), readdirSync(dirname(copy)).length]).toEqual([[], 1]);

  copyFileSync(`${library.db}-wal`, `${copy}-wal`);
  const both = () => Buffer.concat([readFileSync(copy), readFileSync(`${copy}-wal`)]);
  const before = both();
  expect((await lendonce(['restore', copy, '--db', db])).code).toBe(0);
  expect(both().equals(before)).toBe(true);
  const restored = await startEmptyLibrary('sqlite', { db });
  expect(await lastingRows(restored)).toEqual(await lastingRows(library));
});

test("a stopped library's file is refused with the command that makes it a backup", async () => {
  const library = await startUsedLibrary('sqlite');
  const [file, db] = [backupPath(), await emptyDatabase('sqlite')];
  await library.close();
  const refused = await lendonce(['restore', library.db, '--db', db]);
  expect(refused).toMatchObject(failure('lendonce backup NEW --db FILE'));
  await lendonce(['backup', file, '--db', library.db]);
  expect((await lendonce(['restore', file, '--db', db])).stdout).toContain('loans: 2');
});

test("a restore never replaces another program's database", async () => {
  const [{ file }, db] = [await goodBackup(), await emptyDatabase('sqlite')];
  execute('create table accounts (id)')(db);
  const before = readFileSync(db);
  const result = await lendonce(['restore', file, '--db', db, '--force']);
  expect(result).toMatchObject(failure("another program's"));
  expect(readFileSync(db).equals(before)).toBe(true);
});

test('a damaged library says so, is not backed up, and is set aside by a forced restore', async () => {
  const { library, file } = await goodBackup();
  const rows = await lastingRows(library);
  await library.close();
  damageTable(library.db, 'loans');
  const run = (...args) => lendonce([...args, '--db', library.db]);

  const second = backupPath();
  expect(await run('backup', second)).toMatchObject(failure('is damaged'));
  expect(readdirSync(dirname(second))).toEqual([]);
  rewrite((bytes) => bytes.fill('x', 0, 100))(library.db);
  expect(await run('serve', '--port', '0')).toMatchObject(failure('lendonce restore'));
  expect(await run('restore', file)).toMatchObject(failure('--force'));

  const { stdout } = await run('restore', file, '--force');
  expect(existsSync(/is kept in (.*)\.\n/.exec(stdout)[1])).toBe(true);
  expect(await lastingRows(await startEmptyLibrary('sqlite', { db: library.db }))).toEqual(rows);
});

test('a forced restore is the way back from an upgrade', async () => {
  const { library, file } = await goodBackup();
  const rows = await lastingRows(library);
  await library.execute('insert into migrations values (999)');
  await library.close();
  expect(await lendonce(['restore', file, '--db', library.db])).toMatchObject(failure('--force'));
  expect((await lendonce(['restore', file, '--db', library.db, '--force'])).code).toBe(0);
  expect(await lastingRows(await library.secondServer())).toEqual(rows);
});

test('a server that finds its library gone says where the backups are', async () => {
  const db = await emptyDatabase('sqlite');
  mkdirSync(join(dirname(db), 'backups'));
  const { output } = await startProcess(['serve', '--db', db]);
  expect(output.stdout).toContain(`its backups are in ${join(dirname(db), 'backups')}`);
});

test('a backup replaces a file only with --force, and the library never', async () => {
  const { library, file } = await goodBackup();
  const run = (...args) => lendonce(['backup', ...args, '--db', library.db]);
  writeFileSync(file, 'an older backup');
  expect(await run(file)).toMatchObject(failure('--force'));
  expect(readFileSync(file, 'utf8')).toBe('an older backup');
  expect(await run(library.db, '--force')).toMatchObject(failure('the library itself'));
  expect(await run(join(file, '..', 'typo', 'a.db'))).toMatchObject(failure('no folder'));
  expect((await run(file, '--force')).code).toBe(0);
  expect(readFileSync(file, 'latin1')).toMatch(/^SQLite format 3/);
});

describePostgres('PostgreSQL', () => {
  test('is left as it was by a restore that fails on its last rows', async () => {
    const [{ file }, target] = [await goodBackup(), await startLibrary('postgres')];
    execute('pragma foreign_keys = off; delete from books')(file);
    const before = await target.snapshot();
    const env = { XDG_DATA_HOME: dirname(file) };
    const result = await lendonce(['restore', file, '--db', target.db, '--force'], { env });
    expect(result).toMatchObject(failure('Nothing was restored'));
    expect(await target.snapshot()).toEqual(before);
    expect((await target.member()).id).toBe(2);
  });

  test('has all its indexes and constraints after a restore', async () => {
    const [{ file }, target] = [await goodBackup(), await startEmptyLibrary('postgres')];
    const definitions = () =>
      target.rows(`select indexdef from pg_indexes where schemaname = current_schema()
        union all select conname || pg_get_constraintdef(oid) from pg_constraint
        where connamespace = current_schema()::regnamespace order by 1`);
    const before = await definitions();
    expect((await lendonce(['restore', file, '--db', target.db])).code).toBe(0);
    expect(await definitions()).toEqual(before);
  });
});
