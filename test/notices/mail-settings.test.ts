import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tablesWith } from '../members/setup.ts';
import { backupPath } from '../operations/lived-in.ts';
import { outcome } from '../support/caller.ts';
import { lendonce } from '../support/command-line.ts';
import { describeEachDatabase, emptyDatabase } from '../support/databases.ts';
import { startEmptyLibrary, startLibrary } from '../support/library.ts';
import { smtpRefusal, startSmtpServer } from '../support/smtp-server.ts';

const account = { user: 'desk', password: 'smtp secret' };

const onAuth = ({ username, password }, _session, done) =>
  password === account.password
    ? done(null, { user: username })
    : done(smtpRefusal(535, 'Wrong password'));

async function start(kind, settings = {}, serverOptions = {}) {
  const smtp = await startSmtpServer({ onAuth, ...serverOptions });
  const library = await startLibrary(kind);
  const given = { ...smtp.settings, ...account, ...settings };
  const saved = await library.admin.patch('/settings/mail', given, { key: 'mail' });
  const sendTest = () => library.admin.post('/settings/mail/test', { to: 'me@home.example' });
  return { ...library, smtp, saved, sendTest };
}

describeEachDatabase('mail settings', (kind) => {
  test('the password is used and never shown, and outlasts a PUT of what was shown', async () => {
    const library = await start(kind, { replyTo: 'help@library.example' });
    const shown = await library.admin.get('/settings/mail');
    expect(shown.body.hasPassword).toBe(true);
    expect(library.saved.text + shown.text).not.toContain(account.password);
    expect(await tablesWith(library, account.password)).toEqual(['settings']);

    await library.admin.put('/settings/mail', shown.body);
    expect(outcome(await library.sendTest())).toBe('204');
    expect(library.smtp.inbox).toMatchObject([
      { to: 'me@home.example', user: 'desk', replyTo: 'help@library.example' },
    ]);
    await library.admin.patch('/settings/mail', { password: null });
    expect(await tablesWith(library, account.password)).toEqual([]);
  });

  test('the stored password cannot be copied out or led to another server', async () => {
    const library = await start(kind);
    const { port } = (await startSmtpServer()).settings;
    const copy = [{ op: 'copy', from: '/password', path: '/user' }];
    expect((await library.admin.patch('/settings/mail', { port })).body.field).toBe('password');
    expect(outcome(await library.admin.patch('/settings/mail', copy))).toBe('409 PATCH_FAILED');
  });

  test('no backup holds the password, and after a restore notices wait until it is given', async () => {
    const old = await start(kind);
    await old.admin.patch('/settings/lookup', { apiKey: 'look-up secret' });
    // Enough for the settings to outgrow one page of the file.
    await old.admin.patch('/settings', { closedDates: Array(400).fill('12-25') });
    await old.admin.patch('/settings/backups', { keep: 3 });
    const reader = await old.member({ email: 'reader@home.example' });
    await reader.post('/loans', { bookId: (await old.book()).id });
    const { bytes } = await old.admin.get('/backup');
    expect([account.password, 'look-up secret'].filter((text) => bytes.includes(text))).toEqual([]);
    expect(outcome(await old.sendTest())).toBe('204');

    const [file, db] = [backupPath(), await emptyDatabase(kind)];
    writeFileSync(file, bytes);
    expect((await lendonce(['restore', file, '--db', db])).stdout).toContain('mail password');
    const restored = await startEmptyLibrary(kind, { db });
    const admin = old.admin.at(restored);
    expect((await admin.get('/settings/mail')).body).toEqual({
      ...old.saved.body,
      hasPassword: false,
    });
    restored.setTime('2027-04-01T09:00:00Z');
    await restored.tasks.run('queue overdue');
    expect(await restored.rows('select id from mail')).toEqual([]);

    await admin.patch('/settings/mail', { password: account.password });
    await restored.tasks.run('queue overdue');
    await restored.tasks.run('send mail');
    expect(old.smtp.inbox.at(-1)).toMatchObject({ to: reader.email, user: 'desk' });
  });

  test('a test message says why it failed', async () => {
    const library = await start(kind, { password: 'mistyped' });
    const { status, body } = await library.sendTest();
    expect([status, body.code]).toEqual([502, 'MAIL_FAILED']);
    expect(body.detail).toContain('Wrong password');
    await library.admin.patch('/settings/mail', { host: null });
    expect(outcome(await library.sendTest())).toBe('409 MAIL_NOT_SET_UP');
  });

  test.each([
    ['offers no encryption', { disabledCommands: ['STARTTLS'] }, /STARTTLS/],
    ['has a certificate that nobody vouches for', {}, /certificate/],
  ])('by default nothing is sent to a server that %s', async (_name, options, reason) => {
    const library = await start(kind, { security: undefined }, options);
    expect((await library.sendTest()).body.detail).toMatch(reason);
    expect(library.smtp.inbox).toEqual([]);
  });

  test('a slip in the settings is named', async () => {
    const { admin } = await start(kind);
    const slips = [{ host: 'smtp://127.0.0.1' }, { host: '127.0.0.1:25' }, { from: '' }];
    for (const slip of slips) {
      const { body } = await admin.patch('/settings/mail', slip);
      expect(body).toMatchObject({ code: 'VALIDATION_FAILED', field: Object.keys(slip)[0] });
    }
  });
});
