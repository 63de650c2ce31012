import { copyFileSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { lendonce } from '../support/command-line.ts';
import {
  describeEachDatabase,
  describePostgres,
  emptyDatabase,
  scratchFolder,
} from '../support/databases.ts';
import { startEmptyLibrary, startLibrary } from '../support/library.ts';
import { backupPath, lastingRows, PASSWORD, startUsedLibrary } from './lived-in.ts';

async function backUp({ db }) {
  const file = backupPath();
  expect(await lendonce(['backup', file, '--db', db])).toMatchObject({ code: 0, stderr: '' });
  return file;
}

async function restoreInto(kind, file) {
  const db = await emptyDatabase(kind);
  expect(await lendonce(['restore', file, '--db', db])).toMatchObject({ code: 0, stderr: '' });
  return startEmptyLibrary(kind, { db });
}

for (const [from, to] of [
  ['sqlite', 'sqlite'],
  ['sqlite', 'postgres'],
  ['postgres', 'sqlite'],
  ['postgres', 'postgres'],
]) {
  const suite = [from, to].includes('postgres') ? describePostgres : describe;
  suite(`from ${from} to ${to}`, () => {
    test('every row and key arrives, sessions end, and no later id is given out again', async () => {
      const old = await startUsedLibrary(from);
      const [rows, file] = [await lastingRows(old), await backUp(old)];
      const lostLoan = await old.reader.post('/loans', { bookId: old.back.id });
      const lostMember = await old.member();
      const bytes = readFileSync(file);

      const restored = await restoreInto(to, file);
      expect(await lastingRows(restored)).toEqual(rows);
      expect(await restored.faults()).toEqual([]);
      expect(readFileSync(file).equals(bytes)).toBe(true);

      const reader = old.reader.at(restored);
      const repeat = await reader.post('/loans', { bookId: old.out.id }, { key: 'first' });
      expect([repeat.text, repeat.headers['idempotent-replayed']]).toEqual([old.loan.text, 'true']);
      expect(outcome(await old.browser.at(restored).get('/me'))).toBe('401 UNAUTHENTICATED');
      expect(outcome(await restored.visitor().signIn('R1', PASSWORD))).toBe('200');

      const fresh = await reader.post('/loans', { bookId: old.back.id });
      expect(fresh.body.id).toBeGreaterThan(lostLoan.body.id + 1_000_000);
      const queued = await reader.post(`/loans/${lostLoan.body.id}/return`);
      expect(outcome(queued)).toBe('404 LOAN_NOT_FOUND');
      const newcomer = await restored.member();
      expect(newcomer.id).toBeGreaterThan(lostMember.id + 1_000_000);
      expect(newcomer.card).not.toBe(lostMember.card);

      const sequel = await restored.book({ title: '소년이 간다' });
      const found = (await reader.get(`/titles?q=${encodeURIComponent('소년')}`)).body.items;
      expect(new Set(found.map(({ id }) => id))).toEqual(
        new Set([old.out.titleId, sequel.titleId]),
      );
    });
  });
}

describeEachDatabase('a restore', (kind) => {
  test('replaces a library only with --force, and keeps what it replaced', async () => {
    const source = await startUsedLibrary('sqlite');
    const target = await startLibrary(kind);
    const [file, before] = [await backUp(source), await lastingRows(target)];
    const env = { XDG_DATA_HOME: scratchFolder() };

    const refused = await lendonce(['restore', file, '--db', target.db], { env });
    expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining('--force')]);
    expect(await lastingRows(target)).toEqual(before);

    const { stdout } = await lendonce(['restore', file, '--db', target.db, '--force'], { env });
    expect(await lastingRows(target)).toEqual(await lastingRows(source));
    const returned = await source.reader.at(target).post(`/loans/${source.loan.body.id}/return`);
    expect(outcome(returned)).toBe('200');
    const kept = /is kept in (.*)\.\n/.exec(stdout)[1];
    expect(await lastingRows(await restoreInto('sqlite', kept))).toEqual(before);
  });

  test('of one backup twice does not give out the same ids twice', async () => {
    const file = await backUp(await startUsedLibrary('sqlite'));
    const first = await (await restoreInto(kind, file)).book();
    const second = await (await restoreInto(kind, file)).book();
    expect(second.id).toBeGreaterThan(first.id);
  });
});

describeEachDatabase('a backup', (kind) => {
  test('taken under load is private, whole, and has each loan confirmed before it', async () => {
    const library = await startUsedLibrary(kind);
    const confirmed = [];
    let isDone = false;
    const desk = (async () => {
      while (!isDone) {
        const { body } = await library.reader.post('/loans', { bookId: library.back.id });
        expect(outcome(await library.reader.post(`/loans/${body.id}/return`))).toBe('200');
        confirmed.push(body.id);
      }
    })();
    await expect.poll(() => confirmed.length).toBeGreaterThan(3);
    const earlier = [...confirmed];
    const file = await backUp(library);
    isDone = true;
    await desk;

    if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);
    const restored = await restoreInto('sqlite', file);
    const ids = (await restored.rows('select id from loans')).map(({ id }) => id);
    expect(ids).toEqual(expect.arrayContaining(earlier));
    expect(await restored.faults()).toEqual([]);
  });

  test('that is copied into place by hand is treated as restored, once', async () => {
    const old = await startUsedLibrary(kind);
    const db = await emptyDatabase('sqlite');
    copyFileSync(await backUp(old), db);
    const library = await startEmptyLibrary('sqlite', { db });
    expect(outcome(await old.browser.at(library).get('/me'))).toBe('401 UNAUTHENTICATED');
    const first = await library.book();
    expect(first.id).toBeGreaterThan(1_000_000);
    await library.close();
    expect((await (await library.secondServer()).book()).id).toBe(first.id + 1);
  });
});
