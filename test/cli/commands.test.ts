import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Caller, outcome } from '../support/caller.ts';
import { lendonce, startProcess } from '../support/command-line.ts';
import { describeEachDatabase, emptyDatabase, scratchFolder } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';

describeEachDatabase('the command line', (kind) => {
  test('adds an account, makes and ends its token, and resets its password', async () => {
    const env = { LENDONCE_DB: await emptyDatabase(kind) };
    const run = (line, input) => lendonce(line.split(' '), { env, input });
    const add = 'user add --card A1 --name Admin --role admin --password-stdin';
    expect((await run(add, 'short\n')).stderr).toContain('password: Enter at least 8 characters.');
    expect((await run(add, 'correct horse\r\n')).code).toBe(0);
    expect((await run(add, 'correct horse')).stderr).toContain('Another member has this card');

    const server = await startProcess(['serve'], { env });
    expect(server.output.stdout).not.toContain('Set up');
    const token = (await run('token create --card A1')).stdout.trim();
    const script = new Caller(server.url, { authorization: `Bearer ${token}` });
    expect(outcome(await script.post('/books', { title: 'Human Acts' }))).toBe('201');
    expect((await run('token revoke', token)).code).toBe(0);
    expect(outcome(await script.get('/me'))).toBe('401 UNAUTHENTICATED');

    const browser = new Caller(server.url);
    expect((await browser.signIn('A1', 'correct horse')).body.role).toBe('admin');
    await run('user reset-password --card A1 --password-stdin', 'battery staple');
    expect(outcome(await browser.get('/me'))).toBe('401 UNAUTHENTICATED');
    expect((await browser.signIn('A1', 'battery staple')).status).toBe(200);
  });

  test('check passes a sound library, and names the row that breaks a rule', async () => {
    const library = await startLibrary(kind);
    const [reader, book] = [await library.member(), await library.book()];
    await reader.post('/loans', { bookId: book.id });
    expect((await lendonce(['check', '--db', library.db])).code).toBe(0);

    await library.execute('delete from active_loans');
    const { code, stdout } = await lendonce(['check', '--db', library.db]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/BROKEN Every open loan has an active row\s+\{"loan_id":1000/);
  });
});

test('serve listens on loopback, keeps its data in the home folder, and prints a set-up link', async () => {
  const home = scratchFolder();
  const env = { HOME: home, XDG_DATA_HOME: home, LOCALAPPDATA: home, LENDONCE_DB: undefined };
  const { url, output } = await startProcess(['serve'], { env, until: /Set up.*\n/ });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const file = /^Data: (.*)$/m.exec(output.stdout)[1];
  expect([file.startsWith(home), existsSync(file)]).toEqual([true, true]);
  expect(output.stdout).toContain(`${url}/app/setup#token=`);
});

test('a mistyped file and a port in use are each told in a line', async () => {
  const folder = scratchFolder();
  const typo = await lendonce(['check', '--db', join(folder, 'typo.db')]);
  expect([typo.code, typo.stderr]).toEqual([
    1,
    expect.stringMatching(/no library at .*typo\.db\.\n$/),
  ]);
  expect(readdirSync(folder)).toEqual([]);

  const { url, db } = await startLibrary('sqlite');
  const taken = await lendonce(['serve', '--db', db, '--port', new URL(url).port]);
  expect([taken.code, taken.stderr]).toEqual([1, expect.stringContaining('is in use')]);
});

test('in the demo a reader signs in, borrows, retries and has one more loan', async () => {
  const untouched = join(scratchFolder(), 'real.db');
  const demo = await startProcess(['demo'], {
    env: { LENDONCE_DB: untouched },
    until: /password \S+\n/,
  });
  const browser = new Caller(demo.url);
  await browser.signIn('reader', /password (\S+)\n/.exec(demo.output.stdout)[1]);
  const loanIds = async () =>
    (await browser.get('/loans?limit=1000')).body.items.map(({ id }) => id);
  const before = await loanIds();
  const book = (await browser.get('/books')).body.items.find(
    ({ status }) => status === 'available',
  );

  const borrow = () => browser.post('/loans', { bookId: book.id }, { key: 'demo' });
  const { id } = (await borrow()).body;
  expect((await borrow()).body).toEqual({ id });
  expect(await loanIds()).toEqual([id, ...before]);
  expect(existsSync(untouched)).toBe(false);
});
