import type { KeyId } from '@lendonce/idempotency';
import type { FastifyRequest } from 'fastify';
import { type Actor, isStaff } from '../../shared/api/access.ts';
import { ROUTES } from '../../shared/api/routes.ts';
import { csrfTokenOf, readCookie, setCookie } from '../auth/cookie.ts';
import { hoursAfter } from '../auth/lifetimes.ts';
import { createLink, findLink } from '../auth/links.ts';
import { passwords } from '../auth/passwords.ts';
import { limitRate } from '../auth/rate-limit.ts';
import { signIn, swapSession } from '../auth/sign-in.ts';
import type { Db } from '../db/db.ts';
import { orRefuse, problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { underKeys } from '../http/commands.ts';
import { toResponse } from '../http/responses.ts';
import { readJoinToken } from './join-tokens.ts';
import { join, needsPassword } from './joining.ts';
import { selectPresentOwners } from './mailed-links.ts';
import { getMember, lockMember } from './queries.ts';

/** From one network address in a quarter of an hour: room for a whole school's first morning. */
const MAX_JOINS = 1000;

/**
 * A replay sets no cookie, so a joiner whose answer was lost signs in with this. It takes all three
 * parts: a whole class has the token, and a caller may choose a key that is easy to guess.
 */
function resumeSecret(request: FastifyRequest, token: string, key: string | undefined) {
  const cookie = readCookie(request);
  return cookie && key && JSON.stringify([token, key, cookie]);
}

export function joinRoutes(api: Api) {
  const { services } = api;
  const { database, idempotency } = services;
  const submit = underKeys(idempotency, { run: join });

  /** Refuses a bad token before any password is hashed. A repeat's own join may have spent it. */
  async function assertMayTry(token: string, key: KeyId | undefined, now: Date) {
    try {
      await readJoinToken(database.read, token, now);
    } catch (error) {
      if (!key || !(await idempotency.find(key))) throw error;
    }
  }

  api.direct('POST /join/check', async ({ body, now }) => {
    const db = database.read;
    const { email } = await readJoinToken(db, body.token, now);
    const owners = email ? await selectPresentOwners(db, email).execute() : undefined;
    const members = owners?.map(({ name }) => name);
    return { email, needsPassword: await needsPassword(db, email), members };
  });

  api.keyed('POST /join', async (call, reply) => {
    const { password, ...body } = call.body;
    const { now } = call;
    await limitRate(database, { [`joins from ${reply.request.ip}`]: MAX_JOINS }, now);
    let cookie = '';

    async function welcome(tx: Db, member: Actor, key: string | undefined) {
      const { id: memberId, role } = member;
      cookie = await swapSession(tx, reply.request, member, now);
      const secret = resumeSecret(reply.request, body.token, key);
      const expiresAt = hoursAfter(now, idempotency.retentionSeconds / 3600);
      if (secret) await createLink(tx, { purpose: 'resume-join', memberId, secret, expiresAt });
      const csrfToken = key ? undefined : csrfTokenOf(cookie);
      const value = { memberId, role, csrfToken, card: (await getMember(tx, memberId)).card };
      return toResponse(ROUTES['POST /join'], call, { value, subjects: [memberId] });
    }

    return reply.once(
      async (fields, identity) => {
        await assertMayTry(body.token, identity, now);
        const command = { ...fields, passwordHash: password && (await passwords.hash(password)) };
        const respond = (tx: Db, member: Actor) => welcome(tx, member, identity?.key);
        const outcome = await submit({ command, respond }, identity);
        if (!outcome.replayed && outcome.response.status === 200) setCookie(reply, cookie);
        return outcome;
      },
      { ...body, now },
    );
  });

  // It is not used up, since this answer can be lost too. The new cookie ends it.
  api.direct('POST /join/resume', async ({ body, now }, reply) => {
    const secret = resumeSecret(reply.request, body.token, body.key) ?? '';
    const findJoiner = async (db: Db) =>
      Number(orRefuse(await findLink(db, 'resume-join', secret, now), 'LINK_INVALID').memberId);
    const id = await findJoiner(database.read);
    return signIn(services, reply, async (tx) => {
      const { role } = await lockMember(tx, id);
      if (isStaff({ role })) throw problem('FORBIDDEN', 'staffJoin');
      // Again under the lock, since a new password or retirement ends it.
      return { id: await findJoiner(tx), role };
    });
  });
}
