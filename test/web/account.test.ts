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

  test.for(['sign-in', 'reset-password', 'join'])(
    'a dead link to %s says so when it is opened, and leads on',
    async (path) => {
      const page = await open(await startMailingLibrary('sqlite'), `/${path}#token=used`);
      await see(page, 'This link has been used');
      expect(await page.locator('form').count()).toBe(0);
      await page.getByRole('link', { name: /Ask for a new link|Sign in/ }).click();
      await page.getByLabel('E-mail').waitFor();
    },
  );

  test('a reader sets her language and, through a link, her address', async () => {
    const library = await startMailingLibrary('sqlite');
    const ada = await library.member({ card: 'M1', password: PASSWORD });
    const page = await open(library, '/account', { as: ada, ...PHONE });
    await page.getByRole('combobox', { name: 'Language' }).selectOption('ko');
    await expect.poll(async () => (await ada.get('/me')).body.language).toBe('ko');
    await button(page, '이메일 등록').click();
    await page.getByLabel('새 이메일 주소').fill(EMAIL);
    await page.getByRole('dialog').getByLabel('현재 비밀번호').fill(PASSWORD);
    await button(page, '저장').click();
    await see(page, '링크를 보냈습니다');
    const [mail] = await library.post();
    expect(mail).toMatchObject({ to: EMAIL, subject: 'Hill Library 이메일 주소 확인' });

    const elsewhere = await open(library, `/confirm-email#token=${tokensIn(mail)[0]}`);
    await elsewhere.getByLabel('Username').fill('M1');
    await elsewhere.getByLabel('Password').fill(PASSWORD);
    await button(elsewhere, 'Sign in').click();
    await button(elsewhere, '이 주소 사용').click();
    await button(elsewhere, '이메일 변경').waitFor();
    expect((await ada.get('/me')).body.email).toBe(EMAIL);
  });

  test('a language that was chosen before signing in becomes that of the mail', async () => {
    const library = await startSmallLibrary();
    await see(await open(library, '/shelf', { as: library.ada, language: 'ko' }), '내 서재');
    await expect.poll(async () => (await library.ada.get('/me')).body.language).toBe('ko');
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
