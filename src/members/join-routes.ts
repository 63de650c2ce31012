import { passwords } from '../auth/passwords.ts';
import { limitRate } from '../auth/rate-limit.ts';
import { signIn } from '../auth/sign-in.ts';
import { invalid } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { readJoinToken, redeemJoinToken } from './join-tokens.ts';
import { findLinkServer } from './mailed-links.ts';
import { getMember } from './queries.ts';
import { addMember } from './writing.ts';

/** From one network address in a quarter of an hour: room for a whole school's first morning. */
const MAX_JOINS = 1000;

export function joinRoutes(api: Api) {
  const { services } = api;
  const { database } = services;
  const needsPassword = async (email: string | null) =>
    !(email && (await findLinkServer(database.read)));

  api.direct('POST /join/check', async ({ body, now }) => {
    const { email } = await readJoinToken(database.read, body.token, now);
    return { email, needsPassword: await needsPassword(email) };
  });

  api.direct(
    'POST /join',
    async ({ body: { token, name, password, language, ...given }, now }, reply) => {
      const { email } = await readJoinToken(database.read, token, now);
      if (!email && given.email?.trim()) throw invalid('email', 'emailUnconfirmed');
      if (!password && (await needsPassword(email))) throw invalid('password', 'passwordNeeded');
      await limitRate(database, { [`joins from ${reply.request.ip}`]: MAX_JOINS }, now);
      const passwordHash = password && (await passwords.hash(password));
      const session = await signIn(services, reply, async (tx) => {
        const fields = { ...(await redeemJoinToken(tx, token, now)), name, language, passwordHash };
        return { id: await addMember(tx, fields, now), role: 'member' };
      });
      return { ...session, card: (await getMember(database.read, session.memberId)).card };
    },
  );
}
