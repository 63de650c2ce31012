import { expect, test } from 'vitest';
import { Caller, outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';

const password = 'correct horse';
const DAY_MS = 24 * 60 * 60 * 1000;

describeEachDatabase('signing in', (kind) => {
  async function setUp() {
    const library = await startLibrary(kind);
    const reader = await library.member({ card: 'R1', email: 'Reader@Example.org', password });
    async function signedIn() {
      const browser = library.visitor();
      expect((await browser.signIn('R1', password)).status).toBe(200);
      return browser;
    }
    return { library, reader, signedIn };
  }

  test.for(['R1', ' r1 ', 'reader@example.ORG'])('works as JSON with %j', async (username) => {
    const { library, reader } = await setUp();
    const browser = library.visitor();
    await browser.fetchCsrfToken();
    const answer = await browser.post('/login', { username, password });
    expect(answer.body).toEqual({
      memberId: reader.id,
      role: 'member',
      csrfToken: expect.any(String),
    });
    expect((await browser.get('/csrf')).body).toEqual({
      token: answer.body.csrfToken,
      memberId: reader.id,
    });
    expect((await browser.get('/me')).body).toMatchObject({ id: reader.id, card: 'R1' });
  });

  test('is asked of a visitor in the header that a 401 must have', async () => {
    const { library } = await setUp();
    for (const path of ['/me', '/titles']) {
      const { status, headers, body } = await library.visitor().get(path);
      expect([status, headers['www-authenticate']]).toEqual([401, 'Bearer']);
      expect(body).not.toHaveProperty('www-authenticate');
    }
  });

  test("a browser's form is sent on to the app, with a cookie that plain HTTP keeps", async () => {
    const { library } = await setUp();
    const browser = library.visitor();
    const _csrf = /name="_csrf" content="(.+?)"/.exec((await browser.get('/app/')).text)[1];
    const form = new URLSearchParams({ username: 'R1', password, _csrf });
    const headers = { accept: 'text/html,application/xhtml+xml,*/*;q=0.8' };
    const answer = await browser.post('/login', form, { headers });
    expect(answer).toMatchObject({ status: 303, headers: { location: '/app/' } });
    expect(answer.headers['set-cookie']).toMatch(/HttpOnly; SameSite=Lax$/);
    expect(answer.headers['set-cookie']).not.toContain('Secure');
  });

  test('needs its CSRF token, and tells a stranger and a wrong password the same', async () => {
    const { library } = await setUp();
    await library.member({ card: 'NO-PASSWORD' });
    const browser = library.visitor();
    const unprotected = await browser.post('/login', { username: 'R1', password });
    expect(outcome(unprotected)).toBe('403 CSRF_INVALID');
    const wrong = await browser.signIn('R1', 'wrong password');
    expect(outcome(wrong)).toBe('401 UNAUTHENTICATED');
    expect((await browser.signIn('nobody', password)).text).toBe(wrong.text);
    expect((await browser.signIn('NO-PASSWORD', '')).text).toBe(wrong.text);
  });

  test('gives a new cookie, ends the one before, and stores neither it nor the password', async () => {
    const { library, signedIn } = await setUp();
    const browser = await signedIn();
    const earlier = browser.at(library);
    await browser.signIn('R1', password);
    expect(outcome(await earlier.get('/me'))).toBe('401 UNAUTHENTICATED');
    expect(outcome(await browser.get('/me'))).toBe('200');

    const stored = JSON.stringify(await library.snapshot());
    expect(stored).toContain('$argon2id$');
    expect(stored).not.toContain(password);
    expect(stored).not.toContain(browser.headers.cookie.split('=')[1]);
  });

  test('a session holds on every server, and a logout ends it on all', async () => {
    const { library, signedIn } = await setUp();
    const browser = await signedIn();
    const elsewhere = browser.at(await library.secondServer());
    expect(outcome(await elsewhere.get('/me'))).toBe('200');
    expect(outcome(await browser.post('/logout'))).toBe('204');
    expect(outcome(await elsewhere.get('/me'))).toBe('401 UNAUTHENTICATED');
  });

  test('a session expires, and is then swept', async () => {
    const { library, signedIn } = await setUp();
    const browser = await signedIn();
    library.setTime(Date.parse(START) + 14 * DAY_MS - 1);
    expect(outcome(await browser.get('/me'))).toBe('200');
    library.setTime(Date.parse(START) + 14 * DAY_MS);
    expect(outcome(await browser.get('/me'))).toBe('401 UNAUTHENTICATED');
    await library.tasks.run('sweep sessions');
    expect(await library.rows(`select * from credentials where kind = 'session'`)).toEqual([]);
  });

  test('a new password ends the other sessions and the old password', async () => {
    const { library, signedIn } = await setUp();
    const [browser, other] = [await signedIn(), await signedIn()];
    const change = (currentPassword) =>
      browser.post('/me/password', { currentPassword, password: 'battery staple' });
    expect(outcome(await change('a guess'))).toBe('403 PASSWORD_WRONG');
    expect(outcome(await change(password))).toBe('200');
    expect(outcome(await browser.get('/me'))).toBe('200');
    expect(outcome(await other.get('/me'))).toBe('401 UNAUTHENTICATED');
    expect((await library.visitor().signIn('R1', password)).status).toBe(401);
    expect((await library.visitor().signIn('R1', 'battery staple')).status).toBe(200);
  });

  test("a cookie is no bearer token, nor is one session's CSRF token another's", async () => {
    const { library, signedIn } = await setUp();
    const [browser, other] = [await signedIn(), await signedIn()];
    const authorization = `Bearer ${browser.headers.cookie.split('=')[1]}`;
    expect((await new Caller(library.url, { authorization }).get('/me')).status).toBe(401);
    const headers = { 'x-csrf-token': other.headers['x-csrf-token'] };
    expect(outcome(await browser.post('/logout', undefined, { headers }))).toBe('403 CSRF_INVALID');
  });

  test('ten failures stop one account for a while, and nobody else at that address', async () => {
    const { library } = await setUp();
    await library.member({ card: 'R2', password });
    const attempt = async (card, guess) => library.visitor().signIn(card, guess);
    const guesses = await Promise.all(Array.from({ length: 16 }, () => attempt('R1', 'a guess')));
    const checked = guesses.filter(({ status }) => status === 401).length;
    // Up to three checks run at once, so two more can be under way when the tenth fails.
    expect(checked).toBeGreaterThanOrEqual(10);
    expect(checked).toBeLessThanOrEqual(12);
    const stopped = await attempt('r1', password);
    expect([outcome(stopped), stopped.headers['retry-after']]).toEqual([
      '429 TOO_MANY_ATTEMPTS',
      '900',
    ]);

    await Promise.all(Array.from({ length: 30 }, (_, pupil) => attempt(`P${pupil}`, 'a typo')));
    expect((await attempt('R2', password)).status).toBe(200);
    library.setTime(Date.parse(START) + 900_000);
    expect((await attempt('R1', password)).status).toBe(200);
  });

  test('sharing an address gives no endless tries at the password of the other account', async () => {
    const { library, reader } = await setUp();
    await library.member({ card: 'R2', email: reader.email, password: 'a guess at it' });
    const browser = library.visitor();
    expect((await browser.signIn(reader.email, 'a guess at it')).status).toBe(200);
    await library.execute('update rate_limits set requests = 100');
    expect(outcome(await browser.signIn(reader.email, 'a guess at it'))).toBe(
      '429 TOO_MANY_ATTEMPTS',
    );
    expect((await browser.signIn('R1', password)).status).toBe(200);
  });
});
