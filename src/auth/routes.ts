import Negotiator from 'negotiator';
import { scanKey } from '../codes/scanning.ts';
import { orRefuse, problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { checkOwnPassword, findAccounts, lockUnchanged, matchPassword } from './accounts.ts';
import { issueCsrfToken, readCookie, setCookie } from './cookie.ts';
import { revoke, setPasswordHash } from './credentials.ts';
import { passwords } from './passwords.ts';
import { signIn } from './sign-in.ts';
import { limitSharedLogins, throttled } from './throttle.ts';

const wrongLogin = () => problem('UNAUTHENTICATED', 'wrongLogin');

export function authRoutes(api: Api) {
  const { services } = api;
  const { database } = services;

  api.direct('GET /csrf', async ({ actor }, reply) => ({
    token: issueCsrfToken(reply),
    memberId: actor?.id ?? null,
  }));

  api.direct('POST /login', async ({ body: { username, password }, now }, reply) => {
    const guess = { account: scanKey(username), address: reply.request.ip, now };
    const account = await throttled(database, guess, async () => {
      const accounts = await findAccounts(database.read, username);
      if (accounts.flat().length > 1) await limitSharedLogins(database, guess);
      return matchPassword(accounts, password);
    });
    if (!account) throw wrongLogin();
    const session = await signIn(services, reply, async (tx) => {
      const present = await lockUnchanged(tx, account);
      if (!present) throw wrongLogin();
      return present;
    });
    const preferred = new Negotiator(reply.request).mediaType(['application/json', 'text/html']);
    if (preferred !== 'text/html') return session;
    reply.code(303).header('location', '/app/');
    return undefined;
  });

  api.direct('POST /logout', async (_call, reply) => {
    const cookie = readCookie(reply.request);
    if (cookie) await database.transaction((tx) => revoke(tx, cookie));
    setCookie(reply, '');
  });

  api.direct('POST /me/password', async ({ actor, body, now }, reply) => {
    const caller = { id: actor.id, address: reply.request.ip, now };
    const account = await checkOwnPassword(database, caller, body.currentPassword);
    const hash = await passwords.hash(body.password);
    return signIn(services, reply, async (tx) => {
      const present = orRefuse(await lockUnchanged(tx, account), 'PASSWORD_WRONG');
      await setPasswordHash(tx, actor.id, hash);
      return present;
    });
  });
}
