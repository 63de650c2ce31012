import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser } from '../../support/browser.ts';
import { Caller } from '../../support/caller.ts';
import { scratchFolder } from '../../support/databases.ts';
import { startEmptyLibrary } from '../../support/library.ts';
import { startSmtpServer } from '../../support/smtp-server.ts';
import { button, see, settled, withBrowser } from '../browsing.ts';
import { startSmallLibrary } from '../small-library.ts';
import { choose } from './files.ts';

const panel = (page, name) => page.getByRole('region', { name, exact: true });

async function save(page, name) {
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === 'PATCH' && response.ok()),
    button(panel(page, name), 'Save').click(),
  ]);
  await settled(page);
}

describeInBrowser('settings', () => {
  const open = withBrowser();

  test('rules and closed days decide the next due date, and the audit log names them', async () => {
    const library = await startSmallLibrary();
    await library.member({ card: 'T1', category: 'Teacher' });
    const page = await open(library, '/settings/rules', { as: library.admin });
    const dialog = page.getByRole('dialog');
    await page.getByLabel('Loan period (days)').fill('7');
    await save(page, 'For everyone');
    await button(page, 'Add an exception').click();
    await dialog.getByLabel('Category').fill('Teacher');
    await dialog.getByLabel('Loan period (days)').fill('30');
    await button(dialog, 'Save').click();
    await see(page, 'Loan period (days): 30');

    await page.getByRole('link', { name: 'Calendar' }).click();
    await page.getByLabel('Monday').check();
    await save(page, 'Closed every week on');
    await page.getByLabel('First day').fill('2020-03-09');
    await page.getByLabel('Every year').check();
    await button(page, 'Add').click();
    await see(page, '9 Mar · Every year');

    await library.lend('M1', 'B1');
    await library.lend('T1', 'B2');
    expect(await library.rows('select due_on from loans order by id')).toEqual([
      { due_on: '2027-03-10' },
      { due_on: '2027-03-31' },
    ]);
    await page.getByRole('link', { name: 'Audit log' }).click();
    await see(page.getByRole('table'), 'Changed the lending rules');
  });

  test("the audit log's days are the library's, wherever the browser is", async () => {
    const library = await startSmallLibrary();
    await library.admin.patch('/settings', { timeZone: 'Asia/Seoul' });
    library.passMinutes(7 * 60);
    await library.admin.patch('/rules/default', { loanDays: 7 });
    const page = await open(library, '/settings/audit?from=2027-03-02', {
      as: library.admin,
      timezoneId: 'UTC',
    });
    await settled(page);
    expect(await page.locator('tbody tr').allTextContents()).toEqual([
      expect.stringContaining('Changed the lending rules'),
    ]);
  });

  test('the mail password is used, kept by a later save and never shown', async () => {
    const library = await startSmallLibrary();
    const onAuth = ({ password }, _session, done) => done(null, { user: password });
    const smtp = await startSmtpServer({ onAuth });
    const page = await open(library, '/settings/mail', { as: library.admin });
    await page.getByLabel('SMTP server').fill(smtp.settings.host);
    await page.getByLabel('Port').fill(String(smtp.settings.port));
    await page.getByLabel('Security').selectOption('none');
    await page.getByLabel('Username').fill('desk');
    await page.getByLabel("Sender's address").fill(smtp.settings.from);
    await save(page, 'Mail server');
    await see(page, 'No mail is sent until the password is entered');
    await page.getByLabel('Password').fill('mail secret');
    await save(page, 'Mail server');
    expect(await page.getByPlaceholder('Stored').inputValue()).toBe('');
    await save(page, 'Mail server');
    await page.getByLabel('Send it to').fill('ada@library.example');
    await button(page, 'Send').click();
    await see(page, 'took the message');
    expect(smtp.inbox).toMatchObject([{ to: 'ada@library.example', user: 'mail secret' }]);
  });

  test('a token acts as the chosen member until it is revoked', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/settings/tokens', { as: library.admin });
    await button(page, 'New token').click();
    await page.getByLabel('What it is for').fill('Door');
    await page.getByRole('searchbox').fill('ada');
    await page.getByLabel('Acts as').selectOption(String(library.ada.id));
    await button(page, 'Save').click();
    const token = await page.getByLabel('Token', { exact: true }).inputValue();
    const program = new Caller(library.url, { authorization: `Bearer ${token}` });
    expect((await program.get('/me')).body.card).toBe('M1');
    await page.keyboard.press('Escape');
    const row = page.getByRole('row', { name: 'Door' });
    await button(row, 'Revoke').click();
    await button(page.getByRole('dialog'), 'Revoke').click();
    await row.waitFor({ state: 'detached' });
    expect((await program.get('/me')).status).toBe(401);
  });

  test('a backup that fails names its folder in Korean', async () => {
    const library = await startSmallLibrary();
    const folder = join(scratchFolder(), 'drive');
    await library.admin.patch('/settings/backups', { folder });
    renameSync(folder, `${folder} unplugged`);
    const page = await open(library, '/settings/backups', { as: library.admin, language: 'ko' });
    await button(page, '지금 백업').click();
    await see(page.getByRole('alert'), folder);
    expect(await page.getByRole('alert').innerText()).not.toContain('No backup could');
  });

  test('a backup made here is restored at the first run of another library', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/settings/backups', { as: library.admin });
    await button(page, 'Back up now').click();
    const link = page.getByRole('row', { name: 'On request' }).getByRole('link');
    const [file] = await Promise.all([page.waitForEvent('download'), link.click()]);

    const fresh = await startEmptyLibrary('sqlite');
    const setup = await open(fresh, fresh.setupLink.split('/app')[1]);
    await button(setup, 'Restore a backup instead').click();
    await choose(setup, 'notes.txt', 'not a backup');
    await button(setup, 'Restore').click();
    await setup.getByRole('alert').waitFor();
    await setup.getByLabel('Backup file').setInputFiles(await file.path());
    await button(setup, 'Restore').click();
    await setup.waitForURL(/sign-in/);
    const cards = 'select card from members order by id';
    expect(await fresh.rows(cards)).toEqual(await library.rows(cards));
  });
});
