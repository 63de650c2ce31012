import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describePostgres, scratchFolder } from '../support/databases.ts';
import { START, startEmptyLibrary, startLibrary } from '../support/library.ts';
import { damageTable, startUsedLibrary } from './lived-in.ts';

/** Counted from the server's first minute. */
const afterHours = (hours) =>
  new Date(Date.parse(START) + 60_000 + hours * 3_600_000).toISOString();

/** Lets the task have its turn at that time, and gives what the admin then sees. */
async function at(hours, library, admin = library.admin) {
  library.setTime(afterHours(hours));
  await library.tasks.run('backup');
  return (await admin.get('/backups')).body;
}

test('a library is backed up once a day without being asked, and old backups are rotated', async () => {
  const library = await startLibrary('sqlite');
  const folder = join(dirname(library.db), 'backups');
  await library.admin.patch('/settings/backups', { keep: 2 });
  expect(await at(0, library)).toMatchObject({ automatic: true, folder, lastAt: afterHours(0) });
  writeFileSync(join(folder, 'mine.db'), '');
  expect((await at(12, library)).items).toHaveLength(1);
  await at(24, library);

  const { items, overdue } = await at(48, library);
  expect(items.map(({ takenAt }) => takenAt)).toEqual([afterHours(48), afterHours(24)]);
  expect(readdirSync(folder).sort()).toEqual([items[1].name, items[0].name, 'mine.db']);
  expect(overdue).toBe(false);
  library.setTime(afterHours(100));
  expect((await library.admin.get('/backups')).body.overdue).toBe(true);
});

test('backups are still listed and rotated once the first member has been erased', async () => {
  const library = await startLibrary('sqlite');
  const successor = await library.member({ role: 'admin' });
  await successor.patch('/settings/backups', { keep: 1 });
  await at(0, library);
  expect(outcome(await successor.delete(`/members/${library.admin.id}`))).toBe('204');
  expect((await successor.get('/backups')).body.lastAt).toBe(afterHours(0));
  const { items, folder } = await at(24, library, successor);
  expect(readdirSync(folder)).toEqual([items[0].name]);
});

test('a backup from a clock that ran ahead stops no later one, nor pushes it out', async () => {
  const library = await startLibrary('sqlite');
  await library.admin.patch('/settings/backups', { keep: 1 });
  await at(9000, library);
  library.jumpTo(afterHours(0));
  await library.admin.post('/clock/confirm', { time: afterHours(0) });
  expect((await at(0, library)).items).toMatchObject([{ takenAt: afterHours(0) }]);
});

test('a library with nothing in it is not backed up', async () => {
  const library = await startEmptyLibrary('sqlite');
  library.setTime(afterHours(0));
  await library.tasks.run('backup');
  expect(readdirSync(dirname(library.db))).not.toContain('backups');
});

test("libraries that share a folder leave each other's backups alone", async () => {
  const folder = scratchFolder();
  for (const library of [await startLibrary('sqlite'), await startLibrary('sqlite')]) {
    await library.admin.patch('/settings/backups', { folder, keep: 1 });
    expect((await at(0, library)).items).toHaveLength(1);
  }
  expect(readdirSync(folder)).toHaveLength(2);
});

test('while the chosen folder is away the admin is told, and backups stay beside the library', async () => {
  const library = await startLibrary('sqlite');
  const folder = join(scratchFolder(), 'drive');
  await library.admin.patch('/settings/backups', { folder: ` "${folder}" ` });
  renameSync(folder, `${folder} unplugged`);
  const problem = expect.stringContaining(folder);
  const failure = { code: 'BACKUP_FAILED', reason: 'folderMissing', params: { folder } };
  expect(await at(0, library)).toMatchObject({
    overdue: true,
    problem,
    failure,
    lastAt: afterHours(0),
  });
  expect(await at(2, library)).toMatchObject({ overdue: true, problem, lastAt: afterHours(0) });
  expect(readdirSync(join(dirname(library.db), 'backups'))).toHaveLength(1);

  renameSync(`${folder} unplugged`, folder);
  expect(await at(4, library)).toMatchObject({ overdue: false, problem: null, failure: null });
  expect(readdirSync(folder)).toHaveLength(1);
});

test('a folder that cannot be used is refused when it is chosen', async () => {
  const { admin } = await startLibrary('sqlite');
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  for (const folder of ['relative', file, join(scratchFolder(), 'no', 'parent')]) {
    const { status, body } = await admin.patch('/settings/backups', { folder });
    expect([status, body.field]).toEqual([400, 'folder']);
  }
  expect((await admin.get('/settings/backups')).body.folder).toBe(null);
});

test('damage fails the backup, is shown to the admin, and pushes out no good backup', async () => {
  const first = await startUsedLibrary('sqlite');
  await first.admin.patch('/settings/backups', { keep: 1 });
  const { items } = await at(0, first);
  await first.close();
  damageTable(first.db, 'loan_notes');
  const library = await first.secondServer();
  const problem = expect.stringContaining('is damaged');
  const status = await at(24, library, first.admin.at(library));
  expect(status).toMatchObject({ overdue: true, problem, items, failure: { storage: 'damaged' } });
  expect(readdirSync(status.folder)).toEqual([items[0].name]);
});

test('an admin can ask for a backup, and a repeat of the request makes no second one', async () => {
  const { admin, setTime } = await startLibrary('sqlite');
  for (const hours of [0, 1]) {
    setTime(afterHours(hours));
    expect(outcome(await admin.post('/backups', undefined, { key: 'now' }))).toBe('202');
    const isRunning = async () => (await admin.get('/backups')).body.running;
    await expect.poll(isRunning).toBe(false);
  }
  const { items } = (await admin.get('/backups')).body;
  expect(items.filter(({ kind }) => kind === 'manual')).toHaveLength(1);
});

test('what restores left, and daily backups from before a folder was chosen, are listed and rotated', async () => {
  const library = await startLibrary('sqlite');
  const { folder, onOwnDisk } = await at(0, library);
  expect(onOwnDisk).toBe(true);
  const stamp = 'replaced-2027-02-28T090000.000Z';
  const aside = `${library.db}.${stamp}`;
  for (const file of [join(folder, `${stamp}.db`), aside, `${aside}-wal`]) writeFileSync(file, '');
  await library.admin.patch('/settings/backups', { folder: scratchFolder(), keep: 1 });
  const { items } = await at(24, library);
  expect(items.map(({ kind }) => kind)).toEqual(['daily', 'replaced', 'replaced']);
  expect((await library.admin.get('/settings/backups/retention')).body).toEqual({
    dailyKept: 1,
    others: 0,
    replacedUntil: '2027-03-30T09:00:00.000Z',
  });
  for (let day = 29; day <= 30; day++) await at(day * 24, library);
  expect(readdirSync(folder)).toEqual([]);
  expect(readdirSync(dirname(library.db)).join()).not.toContain('replaced');
});

describePostgres('PostgreSQL', () => {
  test('is backed up daily by default, once however many servers run', async () => {
    const library = await startLibrary('postgres');
    const servers = [library, await library.secondServer(), await library.secondServer()];
    library.setTime(afterHours(0));
    await Promise.all(servers.map(({ tasks }) => tasks.run('backup')));
    const { items, folder, onOwnDisk } = await at(0, library);
    expect([items.length, onOwnDisk, folder.startsWith(tmpdir())]).toEqual([1, true, true]);
    // As for a server on another computer, which does not see the file.
    rmSync(join(folder, items[0].name));
    expect(await at(1, servers[1], library.admin)).toMatchObject({
      items: [],
      lastAt: afterHours(0),
    });
    expect((await at(24, servers[2], library.admin)).items).toHaveLength(1);
  });
});

test.skipIf(process.platform === 'win32')(
  "a file that has taken the library's place is neither backed up nor touched",
  async () => {
    const [library, other] = [await startLibrary('sqlite'), await startLibrary('sqlite')];
    await library.book();
    await other.close();
    const before = readFileSync(other.db);
    renameSync(library.db, `${library.db}.away`);
    renameSync(other.db, library.db);

    const status = await at(0, library);
    const download = await library.admin.get('/backup');
    expect(readFileSync(library.db).equals(before)).toBe(true);
    expect(status).toMatchObject({ items: [], problem: expect.stringContaining('moved') });
    expect(download.body.code).toBe('BACKUP_FAILED');
  },
);
