import { expect, test } from 'vitest';
import { unlockMemberFully } from '../../src/auth/unlocking.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';
import { startMailingLibrary, tokensIn } from '../support/smtp-server.ts';
import { browser } from './setup.ts';

const email = 'family@home.example';
const password = 'the password of the head';
const HEAD = { name: 'Head', card: '007', role: 'admin', email, password };

async function linksFor(library, path, more = {}) {
  await (await browser(library)).post(path, { email, ...more });
  return (await library.post()).flatMap(tokensIn);
}

const redeem = async (library, path, body) => (await browser(library)).post(path, body);

describeEachDatabase('a staff account', (kind) => {
  test.for(['/login/link', '/password-reset'])('gets no %s at a shared address', async (path) => {
    const library = await startMailingLibrary(kind);
    await library.member(HEAD);
    const [early] = await linksFor(library, path);
    expect(early).toEqual(expect.any(String));
    const child = await library.member({ email: email.toUpperCase() });
    const use = (token) => redeem(library, `${path}/redeem`, { token, password: 'a new password' });
    expect(outcome(await use(early))).toBe('403 LINK_INVALID');
    const tokens = await linksFor(library, path);
    expect(tokens).toHaveLength(1);
    expect((await use(tokens[0])).body.memberId).toBe(child.id);
  });

  test.for(['changed', 'erased'])('gets none once the sharer is %s, either', async (how) => {
    const library = await startMailingLibrary(kind);
    const { admin } = library;
    const [head, child] = [await library.member(HEAD), await library.member({ email })];
    if (how === 'erased') await admin.send('DELETE', `/members/${child.id}`);
    else await admin.patch(`/members/${child.id}`, { email: null });
    expect(await linksFor(library, '/password-reset')).toEqual([]);
    await admin.patch(`/members/${head.id}`, { email: null });
    await admin.patch(`/members/${head.id}`, { email });
    expect(await linksFor(library, '/password-reset')).toHaveLength(1);
  });

  test('is not reached by joining under its name', async () => {
    const library = await startMailingLibrary(kind);
    await library.member(HEAD);
    const invitation = (await library.admin.post('/invitations', {})).body;
    const [token] = await linksFor(library, '/join/link', { token: invitation.token });
    expect(outcome(await redeem(library, '/join', { token, name: 'Head' }))).toBe('403 FORBIDDEN');
  });

  test('is hidden by no card, and by no crowd at its address', async () => {
    const library = await startLibrary(kind);
    const other = 'another password';
    for (let count = 0; count < 10; count++) await library.member({ email, password: other });
    const head = await library.member(HEAD);
    await library.member({ card: email, password: other });
    const seven = await library.member({ card: '7', password: other });
    const signIn = async (...login) => (await library.visitor().signIn(...login)).body.memberId;
    expect(await signIn(email, password)).toBe(head.id);
    expect(await signIn('7', password)).toBe(head.id);
    expect(await signIn('7', other)).toBe(seven.id);
  });

  test.for([{ card: `0${email}` }, { email: `0${email}` }])(
    'is not unlocked by a new password for the lookalike %j',
    async (fields) => {
      const library = await startLibrary(kind);
      await library.member(HEAD);
      const [decoy, librarian] = [
        await library.member(fields),
        await library.member({ role: 'librarian' }),
      ];
      for (let tries = 0; tries < 10; tries++) await library.visitor().signIn(email, 'wrong');
      const reset = await librarian.patch(`/members/${decoy.id}`, { password: 'a decoy password' });
      expect(reset.status).toBe(200);
      expect((await library.visitor().signIn(email, password)).status).toBe(429);
    },
  );

  test("is unlocked by its own new password, and not by a sharer's", async () => {
    const library = await startLibrary(kind);
    const [head, child] = [await library.member(HEAD), await library.member({ email })];
    const signIn = async (...login) => outcome(await library.visitor().signIn(...login));
    for (let tries = 0; tries < 10; tries++) {
      await Promise.all([signIn(email, 'wrong'), signIn('007', 'wrong')]);
    }
    await library.admin.patch(`/members/${child.id}`, { password: 'a child password' });
    expect(await signIn(email, password)).toBe('429 TOO_MANY_ATTEMPTS');
    await library.admin.patch(`/members/${head.id}`, { password });
    expect(await signIn('007', password)).toBe('200');
    await library.database.transaction((tx) => unlockMemberFully(tx, head.id));
    expect(await signIn(email, password)).toBe('200');
  });
});
