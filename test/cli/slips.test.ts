import { expect, test } from 'vitest';
import { lendonce } from '../support/command-line.ts';
import { emptyDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';

const ADD_USER = ['user', 'add', '--card', 'A', '--name', 'Sample Reader'];

test.for(['', ':memory:', 'sqlite:library.db', 'mysql://user:secret@db.example/library'])(
  'the library %j is refused, not taken for the name of a file',
  async (db) => {
    const { code, stderr } = await lendonce(ADD_USER, { env: { LENDONCE_DB: db } });
    expect(code).toBe(1);
    expect(stderr).toContain('the path of a SQLite file, or a postgres:// URL');
    expect(stderr).not.toContain('secret');
  },
);

test('an export never replaces the library, even by force', async () => {
  const db = await emptyDatabase('sqlite');
  await lendonce([...ADD_USER, '--db', db]);
  const { code, stderr } = await lendonce(['export', 'members', db, '--force', '--db', db]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('is the library itself')]);
  expect((await lendonce(['export', 'members', '--db', db])).stdout).toContain('Sample Reader');
});

test('a retired member is given no token or password, since neither would work', async () => {
  const library = await startLibrary('sqlite');
  const { id, card } = await library.member();
  const steps = [{ who: { ids: [id] }, set: { retired: true } }];
  await library.admin.post('/members/bulk', { steps });
  for (const command of ['token create', 'user reset-password --password-stdin']) {
    const args = [...command.split(' '), '--card', card, '--db', library.db];
    const answer = await lendonce(args, { input: 'correct horse' });
    expect(answer).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('has left'),
    });
  }
  expect(await library.rows(`select id from credentials where member_id = ${id}`)).toEqual([]);
  expect((await library.admin.get(`/members/${id}`)).body.hasPassword).toBe(false);
});

test.for(['serve', 'service install --dry-run'])(
  '%s names a file that is no certificate',
  async (command) => {
    const file = import.meta.filename;
    const options = ['--tls-cert', file, '--tls-key', file, '--db', await emptyDatabase('sqlite')];
    const { code, stderr } = await lendonce([...command.split(' '), ...options]);
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining(`${file} are not a PEM certificate`),
    ]);
  },
);
