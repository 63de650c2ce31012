import type { FastifyReply } from 'fastify';
import { limitRate } from '../auth/rate-limit.ts';
import { orRefuse } from '../errors/problem.ts';
import type { Services } from '../http/services.ts';
import type { Task } from '../jobs/tasks.ts';
import { requireAddress } from '../mail/address.ts';
import { queueMail } from '../mail/outbox.ts';
import { findLinkServer, type LinkRequest } from './mailed-links.ts';

/** In a quarter of an hour. A whole office can be behind one network address. */
const MAX_REQUESTS = { mailbox: 5, network: 300 };

/** Does the same work for any address, so neither answer nor time tells who is a member. */
export function linkMailer({ database }: Services, delivery: Task) {
  return async (
    reply: FastifyReply,
    { email, language }: { email: string; language?: string | undefined },
    about: { kind: LinkRequest['kind']; invitationHash?: string; memberId?: number },
    now: Date,
  ) => {
    const address = requireAddress('email', email);
    const server = orRefuse(await findLinkServer(database.read), 'MAIL_NOT_SET_UP');
    const limits = {
      [`links to ${address.toLowerCase()}`]: MAX_REQUESTS.mailbox,
      [`links from ${reply.request.ip}`]: MAX_REQUESTS.network,
    };
    await limitRate(database, limits, now);
    await database.transaction((tx) =>
      queueMail(tx, server, [{ ...about, address, language }], now),
    );
    delivery.wake();
  };
}

export type MailLink = ReturnType<typeof linkMailer>;
