import { expect, onTestFinished, test, vi } from 'vitest';
import { createLink } from '../../src/auth/links.ts';
import { passwords } from '../../src/auth/passwords.ts';
import { digest } from '../../src/auth/secret-tokens.ts';
import { retireMembers } from '../../src/members/retiring.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';
import { PUBLIC_URL, startMailingLibrary, tokensIn } from '../support/smtp-server.ts';
import { browser, tablesWith } from './setup.ts';

const join = async (server, token, fields = {}) =>
  (await browser(server)).post('/join', { token, name: 'Ada', password: 'a password', ...fields });

describeEachDatabase('joining by invitation', (kind) => {
  test("makes a plain member in the invitation's group, signed in", async () => {
    const library = await startLibrary(kind);
    const { body: invitation } = await library.admin.post('/invitations', { group: 'Design' });
    const { token } = invitation;
    expect(await tablesWith(library, token)).toEqual([]);
    const visitor = await browser(library);
    expect((await visitor.post('/join/check', { token })).body).toEqual({
      email: null,
      needsPassword: true,
    });
    const wishes = { name: 'Ada', role: 'admin', group: 'Board', card: 'MINE' };
    expect((await visitor.post('/join', { token, ...wishes })).body.field).toBe('password');

    const { body } = await visitor.post('/join', { token, ...wishes, password: 'a password' });
    expect((await visitor.get('/me')).body).toMatchObject({
      role: 'member',
      group: 'Design',
      card: expect.stringMatching(/^M000001\d{6}$/),
    });
    expect(outcome(await library.visitor().signIn(body.card, 'a password'))).toBe('200');
    expect((await library.admin.get('/invitations')).body.items).toMatchObject([{ uses: 1 }]);
  });

  test('hashes no password for a token that does not work, with a key or without', async () => {
    const library = await startLibrary(kind);
    const { token } = (await library.admin.post('/invitations', { maxUses: 1 })).body;
    const hash = vi.spyOn(passwords, 'hash');
    onTestFinished(() => hash.mockRestore());
    expect(outcome(await join(library, token))).toBe('200');
    expect(hash).toHaveBeenCalled();
    hash.mockClear();
    const body = { token, name: 'Ben', password: 'a password' };
    for (const options of [{}, { key: 'k' }]) {
      const answer = await (await browser(library)).post('/join', body, options);
      expect(outcome(answer)).toBe('403 LINK_INVALID');
    }
    expect(hash).not.toHaveBeenCalled();
  });

  async function invitedByMail() {
    const library = await startMailingLibrary(kind);
    const invitation = await library.admin.post('/invitations', { group: 'Design' });
    const { token } = invitation.body;
    const visitor = await browser(library);
    const askFor = async (email) => {
      expect(outcome(await visitor.post('/join/link', { token, email }))).toBe('202');
      return (await library.post())[0];
    };
    return { library, invitation, token, visitor, askFor };
  }

  test('an address that only looks like that of a member does not lead to them', async () => {
    const { library, token } = await invitedByMail();
    const kim = await library.member({ name: 'Kim', email: 'kim@home.example' });
    const invitationHash = digest(token);
    async function joinedAs(email) {
      const link = { purpose: 'join', email, invitationHash, expiresAt: new Date('2027-04-01') };
      const mailed = await library.database.transaction((tx) => createLink(tx, link));
      return (await join(library, mailed, { name: 'Kim' })).body.memberId;
    }
    for (const email of ['\u212Aim@home.example', 'k\u0130m@home.example'])
      expect(await joinedAs(email), email).toBeGreaterThan(kim.id);
    expect(await joinedAs('KIM@home.example')).toBe(kim.id);
  });

  test('gives an address, and spares a password, by a link sent to that address', async () => {
    const { library, invitation, token, askFor } = await invitedByMail();
    expect(invitation.body.url).toBe(`${PUBLIC_URL}/app/join#token=${token}`);
    await library.member({ name: 'Sibling', email: 'ada@home.example' });
    const mail = await askFor('ada@home.example');
    expect(mail).toMatchObject({ to: 'ada@home.example', subject: 'Join Hill Library' });
    const [mailed] = tokensIn(mail);
    const { body } = await join(library, mailed, { password: undefined });
    expect((await library.admin.get(`/members/${body.memberId}`)).body).toMatchObject({
      name: 'Ada',
      email: 'ada@home.example',
      group: 'Design',
    });
    expect(outcome(await join(library, mailed))).toBe('403 LINK_INVALID');
    expect((await library.admin.get('/invitations')).body.items).toMatchObject([{ uses: 1 }]);
  });

  test("cannot claim someone else's address, whose owner still joins by its domain", async () => {
    const { library, token, visitor, askFor } = await invitedByMail();
    await library.admin.patch('/settings/members', { emailDomains: ['company.example'] });
    const email = 'boss@company.example';
    expect((await join(library, token, { email })).body.field).toBe('email');
    await askFor(email);
    expect(await library.rows(`select id from members where email = '${email}'`)).toEqual([]);
    await visitor.post('/login/link', { email });
    expect((await library.post()).at(-1).subject).toBe('Join Hill Library');
  });

  test('a repeat under its key gets the same answer and no cookie, though the link is spent', async () => {
    const library = await startLibrary(kind);
    const invite = async () =>
      (await library.admin.post('/invitations', { maxUses: 1 })).body.token;
    const body = { token: await invite(), name: 'Ada', password: 'a password' };
    const send = async (more = {}) =>
      (await browser(library)).post('/join', { ...body, ...more }, { key: 'k' });
    const answers = await Promise.all([send(), send(), send()]);
    answers.push(await send());
    expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
    expect(Object.keys(answers[0].body)).toEqual(['memberId', 'role', 'card']);
    const first = answers.filter(({ headers }) => !headers['idempotent-replayed']);
    expect(first).toHaveLength(1);
    expect(answers.filter(({ headers }) => headers['set-cookie'])).toEqual(first);
    expect(outcome(await send({ password: 'another one' }))).toBe('409 IDEMPOTENCY_KEY_CONFLICT');
    expect(await library.rows(`select id from members where name = 'Ada'`)).toHaveLength(1);
    for (const secret of [body.token, body.password])
      expect(await tablesWith(library, secret)).toEqual([]);

    expect((await send({ token: await invite() })).body.memberId).not.toBe(
      answers[0].body.memberId,
    );
    await library.admin.delete(`/members/${answers[0].body.memberId}`);
    expect(outcome(await send())).toBe('410 IDEMPOTENCY_RESULT_ERASED');
  });

  test('a lost answer is made good only with the token, key and cookie of that join', async () => {
    const library = await startLibrary(kind);
    const { token } = (await library.admin.post('/invitations', {})).body;
    const visitor = await browser(library);
    const body = { token, name: 'Ada', password: 'a password' };
    const joined = await visitor.at(library).post('/join', body, { key: 'k' });
    const resume = (caller, key) => caller.post('/join/resume', { token, key });
    expect(outcome(await resume(await browser(library), 'k'))).toBe('403 LINK_INVALID');
    expect(outcome(await resume(visitor, 'other'))).toBe('403 LINK_INVALID');
    await resume(visitor, 'k');
    expect((await visitor.get('/me')).body.card).toBe(joined.body.card);
  });

  test('a member who joins again by her address reaches her account, and keeps its password', async () => {
    const { library, visitor, askFor } = await invitedByMail();
    const email = 'ada@home.example';
    const first = await join(library, tokensIn(await askFor(email))[0]);
    const [token] = tokensIn(await askFor(email));
    expect((await visitor.post('/join/check', { token })).body.members).toEqual(['Ada']);
    const again = await join(library, token, { name: ' ada', password: 'another one' });
    expect(again.body.memberId).toBe(first.body.memberId);
    expect(outcome(await library.visitor().signIn(email, 'a password'))).toBe('200');
    expect((await library.admin.get('/invitations')).body.items).toMatchObject([{ uses: 1 }]);
  });

  test('a mailed link ends with its invitation', async () => {
    const { library, invitation, token, visitor, askFor } = await invitedByMail();
    const email = 'ada@home.example';
    const [mailed] = tokensIn(await askFor(email));
    await library.admin.delete(invitation.headers.location);
    expect(outcome(await join(library, mailed))).toBe('403 LINK_INVALID');
    expect(outcome(await visitor.post('/join/link', { token, email }))).toBe('403 LINK_INVALID');
  });

  test('admits no more than its uses, on two servers at once', async () => {
    const library = await startLibrary(kind);
    const servers = [library, await library.secondServer()];
    const { token } = (await library.admin.post('/invitations', { maxUses: 2 })).body;
    const answers = await Promise.all([0, 1, 0, 1, 0].map((index) => join(servers[index], token)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 403, 403, 403]);
    expect(await library.rows(`select id from members where name = 'Ada'`)).toHaveLength(2);
  });

  test('ends when it is withdrawn or expires', async () => {
    const library = await startLibrary(kind);
    const withdrawn = await library.admin.post('/invitations', {});
    const brief = await library.admin.post('/invitations', { days: 1 });
    await library.admin.delete(withdrawn.headers.location);
    library.setTime('2027-03-02T09:00:00Z');
    for (const { body } of [withdrawn, brief]) {
      expect(outcome(await join(library, body.token))).toBe('403 LINK_INVALID');
    }
  });
});

describeEachDatabase('joining by e-mail domain', (kind) => {
  async function companyLibrary() {
    const library = await startMailingLibrary(kind);
    await library.admin.patch('/settings/members', { emailDomains: [' @Company.example'] });
    const visitor = await browser(library);
    async function ask(...addresses) {
      for (const email of addresses) await visitor.post('/login/link', { email });
      return library.post();
    }
    return { library, visitor, ask };
  }

  test('only that very domain gets a link, and it fixes the address', async () => {
    const { library, visitor, ask } = await companyLibrary();
    expect((await visitor.get('/library')).body.joinByEmail).toBe(true);
    const others = ['a@notcompany.example', 'a@company.example.test', 'a@sub.company.example'];
    const mails = await ask(...others, 'ada@company.example');
    expect(mails).toMatchObject([{ to: 'ada@company.example', subject: 'Join Hill Library' }]);
    const { body } = await join(library, tokensIn(mails[0])[0], { email: 'boss@company.example' });
    const member = await library.admin.get(`/members/${body.memberId}`);
    expect(member.body.email).toBe('ada@company.example');
  });

  test('two links to one address make one member', async () => {
    const { library, ask } = await companyLibrary();
    const mails = await ask('ada@company.example', 'Ada@company.example');
    const answers = await Promise.all(mails.map((mail) => join(library, tokensIn(mail)[0])));
    expect(answers.map(outcome).sort()).toEqual(['200', '403 LINK_INVALID']);
  });

  test('a link ends when its domain is no longer allowed', async () => {
    const { library, ask } = await companyLibrary();
    const [mail] = await ask('ada@company.example');
    await library.admin.patch('/settings/members', { emailDomains: [] });
    expect(outcome(await join(library, tokensIn(mail)[0]))).toBe('403 LINK_INVALID');
  });

  test('someone who was retired can neither sign in nor join again', async () => {
    const { library, ask } = await companyLibrary();
    const { id, email } = await library.member({ email: 'ada@company.example' });
    await library.database.transaction((tx) =>
      retireMembers(tx, library.services.lifecycle, [id], new Date()),
    );
    expect(await ask(email)).toEqual([]);
  });
});
