import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startMailingLibrary, tokensIn } from '../support/smtp-server.ts';
import { accessibilityFaults, button, PHONE, see, withBrowser } from './browsing.ts';
import { PASSWORD, startSmallLibrary } from './small-library.ts';

const EMAIL = 'ada@library.example';

describeInBrowser('getting in', () => {
  const open = withBrowser();

  async function mailedToken(library, page) {
    await page.getByLabel('E-mail', { exact: true }).fill(EMAIL);
    await button(page, 'Send the link').click();
    await see(page, 'Check your e-mail');
    return tokensIn((await library.post())[0])[0];
  }

  test('a link from an e-mail, opened in another tab, leads on to the scanned book, once', async () => {
    const library = await startMailingLibrary('sqlite');
    await library.member({ email: EMAIL });
    await library.book({ barcode: 'B1' });
    const page = await open(library, '/b/B1', PHONE);
    await page.getByRole('link', { name: 'E-mail me a sign-in link' }).click();
    const link = `/app/sign-in#token=${await mailedToken(library, page)}`;

    const tab = await page.context().newPage();
    await tab.goto(link);
    await button(tab, 'Sign in').click();
    await button(tab, 'Borrow').waitFor();
    await tab.goto(link);
    await button(tab, 'Sign in').click();
    await see(tab, 'This link has been used');
  });

  test('a forgotten password is replaced through a link', async () => {
    const library = await startMailingLibrary('sqlite');
    await library.member({ email: EMAIL, password: 'forgotten one' });
    const page = await open(library, '/');
    await page.getByRole('link', { name: 'Forgot your password?' }).click();
    await page.goto(`/app/reset-password#token=${await mailedToken(library, page)}`);
    await page.getByLabel('New password').fill(PASSWORD);
    await button(page, 'Save').click();
    await see(page, 'No books yet');
    expect((await library.visitor().signIn(EMAIL, PASSWORD)).status).toBe(200);
  });

  test('an invitation makes a member, who is told their card number', async () => {
    const library = await startSmallLibrary();
    const { token } = (await library.admin.post('/invitations', {})).body;
    const page = await open(library, `/join#token=${token}`, PHONE);
    await page.getByLabel('Your name').fill('New Reader');
    await page.getByLabel('Password').fill(PASSWORD);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, 'Join').dblclick();
    await see(page, 'Welcome!');

    const joined = await library.rows(`select card from members where name = 'New Reader'`);
    expect(joined).toHaveLength(1);
    await see(page, joined[0].card);
    await button(page, 'Find a book').click();
    await see(page, 'Matilda');
  });

  test('an invitee confirms their address by mail, and joins without a password', async () => {
    const library = await startMailingLibrary('sqlite');
    const { token } = (await library.admin.post('/invitations', {})).body;
    const page = await open(library, `/join#token=${token}`, PHONE);
    await page.getByLabel('E-mail').fill('new@home.example');
    await button(page, 'Send the link').click();
    await see(page, 'Open it to finish joining.');
    const [mail] = await library.post();
    await page.goto(`/app/join#token=${tokensIn(mail)[0]}`);
    await page.getByLabel('Your name').fill('New Reader');
    await button(page, 'Join').click();
    await see(page, 'Welcome!');
    expect(await library.rows(`select email from members where name = 'New Reader'`)).toEqual([
      { email: 'new@home.example' },
    ]);
  });

  test('a member changes their password, goes on working, and signs out', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/account', { as: library.ada, language: 'ko' });
    await page.getByLabel('현재 비밀번호').fill('not the one');
    await page.getByLabel('새 비밀번호').fill('another password');
    await button(page, '비밀번호 변경').click();
    await see(page, '현재 비밀번호가 맞지 않습니다.');
    await page.getByLabel('현재 비밀번호').fill(PASSWORD);
    await button(page, '비밀번호 변경').click();
    await see(page, '비밀번호를 변경했습니다');

    await button(page, '로그아웃').click();
    await page.getByLabel('회원증 번호 또는 이메일').fill('M1');
    await page.getByLabel('비밀번호').fill(PASSWORD);
    await button(page, '로그인').click();
    await see(page, '아이디, 회원증 번호, 이메일 또는 비밀번호가 맞지 않습니다.');
    expect((await library.visitor().signIn('M1', 'another password')).status).toBe(200);
  });
});
