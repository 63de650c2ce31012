import { setPasswordHash } from '../auth/credentials.ts';
import { assertLinkWorks } from '../auth/links.ts';
import { passwords } from '../auth/passwords.ts';
import { digest } from '../auth/secret-tokens.ts';
import { signIn } from '../auth/sign-in.ts';
import { unlockMember } from '../auth/unlocking.ts';
import type { Api } from '../http/api.ts';
import type { Task } from '../jobs/tasks.ts';
import { getInvitation } from './join-tokens.ts';
import { linkMailer } from './link-mailer.ts';
import { checkLink, redeemAccountLink } from './mailed-links.ts';
import { ownEmailRoutes } from './own-email-routes.ts';

export function linkRoutes(api: Api, delivery: Task) {
  const { services } = api;
  const { database } = services;
  const mailLink = linkMailer(services, delivery);
  ownEmailRoutes(api, mailLink);

  api.direct('POST /links/check', ({ body, now }) =>
    checkLink(database.read, body.purpose, body.token, now),
  );

  api.direct('POST /login/link', ({ body, now }, reply) =>
    mailLink(reply, body, { kind: 'sign-in' }, now),
  );

  api.direct('POST /password-reset', ({ body, now }, reply) =>
    mailLink(reply, body, { kind: 'password-reset' }, now),
  );

  api.direct('POST /join/link', async ({ body, now }, reply) => {
    const invitationHash = digest(body.token);
    await getInvitation(database.read, invitationHash, now);
    return mailLink(reply, body, { kind: 'join', invitationHash }, now);
  });

  api.direct('POST /login/link/redeem', async ({ body: { token }, now }, reply) => {
    await assertLinkWorks(database.read, 'sign-in', token, now);
    return signIn(services, reply, (tx) => redeemAccountLink(tx, 'sign-in', token, now));
  });

  api.direct('POST /password-reset/redeem', async ({ body: { token, password }, now }, reply) => {
    await assertLinkWorks(database.read, 'password-reset', token, now);
    const hash = await passwords.hash(password);
    return signIn(services, reply, async (tx) => {
      const owner = await redeemAccountLink(tx, 'password-reset', token, now);
      await setPasswordHash(tx, owner.id, hash);
      await unlockMember(tx, owner.id);
      return owner;
    });
  });
}
