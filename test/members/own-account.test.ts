import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startMailingLibrary, tokensIn } from '../support/smtp-server.ts';
import { browser } from './setup.ts';

const [OLD, NEW, PASSWORD] = ['old@home.example', 'new@home.example', 'a password'];

describeEachDatabase("a member's own address and language", (kind) => {
  async function start() {
    const library = await startMailingLibrary(kind);
    const ada = await library.member({ email: OLD, password: PASSWORD });
    const ask = (email, currentPassword = PASSWORD) =>
      ada.post('/me/email', { email, currentPassword });
    const mailedToken = async () => tokensIn((await library.post())[0])[0];
    const address = async () => (await ada.get('/me')).body.email;
    return { library, ada, ask, mailedToken, address };
  }

  test('an address changes only with the password, the latest link and her own session', async () => {
    const { library, ada, ask, mailedToken, address } = await start();
    const visitor = await browser(library);
    await visitor.post('/login/link', { email: OLD });
    const signIn = { purpose: 'sign-in', token: await mailedToken() };
    expect(outcome(await visitor.post('/links/check', signIn))).toBe('200');
    expect(outcome(await ask(NEW, 'not the one'))).toBe('403 PASSWORD_WRONG');
    await ask('typo@home.example');
    const replaced = await mailedToken();
    await ask(NEW);
    const token = await mailedToken();
    const confirm = async (who, token) => outcome(await who.post('/me/email/confirm', { token }));
    expect(await confirm(ada, replaced)).toBe('403 LINK_INVALID');
    expect(await confirm(await library.member(), token)).toBe('403 FORBIDDEN');
    expect(outcome(await visitor.post('/login/link/redeem', { token }))).toBe('403 LINK_INVALID');
    expect(await address()).toBe(OLD);
    expect([await confirm(ada, token), await address()]).toEqual(['204', NEW]);
    expect(outcome(await visitor.post('/links/check', signIn))).toBe('403 LINK_INVALID');
  });

  test('nobody is crowded out of an address, or left with no way in', async () => {
    const { library, ada, ask, mailedToken, address } = await start();
    let last;
    for (let count = 0; count < 10; count++) last = await library.member({ email: NEW });
    await ask(NEW);
    const full = await ada.post('/me/email/confirm', { token: await mailedToken() });
    expect([full.body.rule, await address()]).toEqual(['emailFull', OLD]);
    expect((await last.post('/me/email', { email: null })).body.rule).toBe('emailNeeded');
    await ask(null);
    expect(await address()).toBe(null);
  });

  test("mail is in the member's language, or else in that of the page that asked", async () => {
    const { library, ada } = await start();
    const visitor = await browser(library);
    async function subject(language) {
      await visitor.post('/password-reset', { email: OLD, language });
      return (await library.post())[0].subject;
    }
    expect(await subject('ko')).toContain('비밀번호');
    expect(await subject(undefined)).toContain('password');
    await ada.post('/me/language', { language: 'ko' });
    expect(await subject('en')).toContain('비밀번호');
  });
});
