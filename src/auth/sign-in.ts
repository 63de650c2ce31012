import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Actor } from '../../shared/api/access.ts';
import type { Db } from '../db/db.ts';
import type { Services } from '../http/services.ts';
import { csrfTokenOf, readCookie, setCookie } from './cookie.ts';
import { createSession, revoke } from './credentials.ts';

/** Ends the caller's session, if any, and returns the cookie to set once `tx` has committed. */
export async function swapSession(tx: Db, request: FastifyRequest, actor: Actor, now: Date) {
  const previous = readCookie(request);
  if (previous) await revoke(tx, previous);
  return createSession(tx, actor.id, now, actor.role === 'kiosk' ? 'kiosk' : 'session');
}

/**
 * Swaps the caller's cookie for a new session, for whomever `admit` names. Both happen in one
 * transaction, so a link is used up, or a password changed, only together with its session.
 */
export async function signIn(
  { database, clock }: Services,
  reply: FastifyReply,
  admit: (tx: Db) => Promise<Actor>,
) {
  const { id, role, cookie } = await database.transaction(async (tx) => {
    const actor = await admit(tx);
    return { ...actor, cookie: await swapSession(tx, reply.request, actor, clock()) };
  });
  setCookie(reply, cookie);
  return { memberId: id, role, csrfToken: csrfTokenOf(cookie) };
}
