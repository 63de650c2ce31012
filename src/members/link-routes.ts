import type { FastifyReply } from 'fastify';
import { setPasswordHash } from '../auth/credentials.ts';
import { assertLinkWorks } from '../auth/links.ts';
import { passwords } from '../auth/passwords.ts';
import { limitRate } from '../auth/rate-limit.ts';
import { digest } from '../auth/secret-tokens.ts';
import { signIn } from '../auth/sign-in.ts';
import { orRefuse } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import type { Task } from '../jobs/tasks.ts';
import { requireAddress } from '../mail/address.ts';
import { queueMail } from '../mail/outbox.ts';
import { getInvitation } from './join-tokens.ts';
import { findLinkServer, type LinkRequest, redeemAccountLink } from './mailed-links.ts';

/** In a quarter of an hour. A whole office can be behind one network address. */
const MAX_REQUESTS = { mailbox: 5, network: 300 };

export function linkRoutes(api: Api, delivery: Task) {
  const { services } = api;
  const { database } = services;

  /** Does the same work for any address, so neither answer nor time tells who is a member. */
  async function mailLink(
    reply: FastifyReply,
    email: string,
    about: { kind: LinkRequest['kind']; invitationHash?: string },
    now: Date,
  ) {
    const address = requireAddress('email', email);
    const server = orRefuse(await findLinkServer(database.read), 'MAIL_NOT_SET_UP');
    const limits = {
      [`links to ${address.toLowerCase()}`]: MAX_REQUESTS.mailbox,
      [`links from ${reply.request.ip}`]: MAX_REQUESTS.network,
    };
    await limitRate(database, limits, now);
    await database.transaction((tx) => queueMail(tx, server, [{ ...about, address }], now));
    delivery.wake();
  }

  api.direct('POST /login/link', ({ body, now }, reply) =>
    mailLink(reply, body.email, { kind: 'sign-in' }, now),
  );

  api.direct('POST /password-reset', ({ body, now }, reply) =>
    mailLink(reply, body.email, { kind: 'password-reset' }, now),
  );

  api.direct('POST /join/link', async ({ body, now }, reply) => {
    const invitationHash = digest(body.token);
    await getInvitation(database.read, invitationHash, now);
    return mailLink(reply, body.email, { kind: 'join', invitationHash }, now);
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
      return owner;
    });
  });
}
