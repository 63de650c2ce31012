import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startEmptyLibrary, startLibrary } from '../support/library.ts';
import { lastingRows, PASSWORD, startUsedLibrary } from './lived-in.ts';

async function firstRun(kind) {
  const library = await startEmptyLibrary(kind);
  const browser = library.visitor();
  await browser.fetchCsrfToken();
  const upload = (bytes, token = library.setupLink.split('token=')[1]) =>
    browser.post('/setup/restore', bytes, {
      headers: { 'setup-token': token, 'content-type': 'application/octet-stream' },
    });
  return { ...library, browser, upload };
}

describeEachDatabase('in the browser', (kind) => {
  test('a downloaded backup is restored at first-run set-up, with no restart', async () => {
    const old = await startUsedLibrary(kind);
    const download = await old.admin.get('/backup');
    expect(download.headers['content-disposition']).toMatch(/^attachment; filename="[\w.-]+\.db"$/);

    const library = await firstRun(kind);
    const { body } = await library.upload(download.bytes);
    expect(body).toEqual({ members: 2, titles: 2, books: 2, loans: 2 });
    expect(await lastingRows(library)).toEqual(await lastingRows(old));
    expect((await library.browser.get('/library')).body.needsSetup).toBe(false);
    expect(outcome(await library.upload(download.bytes))).toBe('403 LINK_INVALID');
    await library.browser.signIn('R1', PASSWORD);
    expect(outcome(await library.browser.post('/loans', { bookId: old.back.id }))).toBe('201');
  });

  test('a restore needs the link and an empty library; a wrong file leaves the link working', async () => {
    const { bytes } = await (await startUsedLibrary('sqlite')).admin.get('/backup');
    const library = await firstRun(kind);
    const before = await library.snapshot();
    expect(outcome(await library.upload(bytes, 'guess'))).toBe('403 LINK_INVALID');
    expect(outcome(await library.upload(bytes.subarray(0, 9000)))).toBe('400 BACKUP_INVALID');
    const stopped = await startUsedLibrary('sqlite');
    await stopped.close();
    expect((await library.upload(readFileSync(stopped.db))).body.detail).toContain('-wal');
    expect(outcome(await library.upload(undefined))).toBe('400 BACKUP_INVALID');
    expect(await library.snapshot()).toEqual(before);
    await library.book();
    expect(outcome(await library.upload(bytes))).toBe('409 LIBRARY_NOT_EMPTY');
  });
});

test('downloads are recorded, leave no file behind, and reach only stored backups', async () => {
  const library = await startLibrary('sqlite');
  const { admin } = library;
  library.setTime('2027-03-02');
  await library.tasks.run('backup');
  const { folder, items } = (await admin.get('/backups')).body;
  const { bytes } = await admin.get(`/backups/${items[0].name}`);
  expect(bytes.equals(readFileSync(join(folder, items[0].name)))).toBe(true);
  expect(outcome(await admin.get('/backups/..%2Flibrary.db'))).toBe('404 BACKUP_NOT_FOUND');

  await admin.get('/backup');
  const leftovers = () => readdirSync(dirname(library.db)).filter((n) => n.includes('partial'));
  await expect.poll(leftovers).toEqual([]);
  const actions = await library.rows('select action from audit_log order by id');
  expect(actions).toEqual([{ action: 'GET /backups/:name' }, { action: 'GET /backup' }]);
});
