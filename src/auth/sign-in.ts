import type { FastifyReply } from 'fastify';
import type { Actor } from '../../shared/api/access.ts';
import type { Db } from '../db/db.ts';
import type { Services } from '../http/services.ts';
import { csrfTokenOf, readCookie, setCookie } from './cookie.ts';
import { createSession, revoke } from './credentials.ts';

/**
 * Swaps the caller's cookie for a new session, for whomever `admit` names. Both happen in one
 * transaction, so a link is used up, or a password changed, only together with its session.
 */
export async function signIn(
  { database, clock }: Services,
  reply: FastifyReply,
  admit: (tx: Db) => Promise<Actor>,
) {
  const previous = readCookie(reply.request);
  const { id, role, cookie } = await database.transaction(async (tx) => {
    const actor = await admit(tx);
    if (previous) await revoke(tx, previous);
    const kind = actor.role === 'kiosk' ? 'kiosk' : 'session';
    return { ...actor, cookie: await createSession(tx, actor.id, clock(), kind) };
  });
  setCookie(reply, cookie);
  return { memberId: id, role, csrfToken: csrfTokenOf(cookie) };
}
