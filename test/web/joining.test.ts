import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { startMailingLibrary, tokensIn } from '../support/smtp-server.ts';
import { button, PHONE, see, withBrowser } from './browsing.ts';
import { PASSWORD, startSmallLibrary } from './small-library.ts';

const EMAIL = 'family@home.example';

describeInBrowser('joining makes one member, who gets in', () => {
  const open = withBrowser();

  const invite = async ({ admin }, terms = {}) =>
    (await admin.post('/invitations', terms)).body.token;

  async function expectInside(library, page) {
    await see(page, 'Welcome!');
    const joined = await library.rows(`select card from members where name like 'New%'`);
    expect(joined).toHaveLength(1);
    await see(page, joined[0].card);
    await page.goto('/app/account');
    await see(page, joined[0].card);
  }

  async function joinUnanswered(library, token, password, fault = 'dropReply') {
    const proxy = await startFaultProxy(library.url);
    const page = await open(library, `/join#token=${token}`, { via: proxy, ...PHONE });
    await page.getByLabel('Your name').fill('New Reader');
    await page.getByLabel('Password').fill(password);
    const lost = proxy[fault]('POST /join ', { times: Infinity });
    await button(page, 'Join').click();
    if (fault === 'dropReply') await button(page, 'Try again').waitFor();
    else await lost.reached;
    lost.cancel();
    return page;
  }

  test.for([
    ['a retry', 'dropReply', (page) => button(page, 'Try again').click()],
    ['a reload', 'dropReply', (page) => page.reload()],
    ['an answer that broke off after its cookie', 'truncateReply', () => {}],
  ])('with a one-use link, after %s', async ([, fault, goOn]) => {
    const library = await startSmallLibrary();
    const page = await joinUnanswered(
      library,
      await invite(library, { maxUses: 1 }),
      PASSWORD,
      fault,
    );
    await goOn(page);
    await expectInside(library, page);
  });

  async function mailedLink(library, token, language = undefined) {
    const page = await open(library, `/join#token=${token}`, { language });
    await page.locator('[name=email]').fill(EMAIL);
    await page.keyboard.press('Enter');
    await see(page, EMAIL);
    const [mail] = await library.post();
    return { page, mail, token: tokensIn(mail)[0] };
  }

  test('by a mailed link without a password, after a reload', async () => {
    const library = await startMailingLibrary('sqlite');
    const { token } = await mailedLink(library, await invite(library, { maxUses: 1 }));
    const page = await joinUnanswered(library, token, '');
    await page.reload();
    await expectInside(library, page);
  });

  test('the same address leads to her own account, or adds one of her family in their language', async () => {
    const library = await startMailingLibrary('sqlite');
    await library.member({ name: 'New Reader', email: EMAIL, password: PASSWORD });
    const invitation = await invite(library);
    const own = await mailedLink(library, invitation);
    await own.page.goto(`/app/join#token=${own.token}`);
    await button(own.page, 'Continue as New Reader').click();
    await expectInside(library, own.page);

    const { page, mail, token } = await mailedLink(library, invitation, 'ko');
    expect(mail.subject).toContain('가입');
    await page.goto(`/app/join#token=${token}`);
    await button(page, '다른 사람으로 가입').click();
    await page.getByLabel('이름').fill('김민준');
    await button(page, '가입').click();
    await see(page, '환영합니다!');
    expect(
      await library.rows(`select name, language from members where email = '${EMAIL}' order by id`),
    ).toEqual([
      { name: 'New Reader', language: 'en' },
      { name: '김민준', language: 'ko' },
    ]);
  });
});
