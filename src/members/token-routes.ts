import { recordActions } from '../audit/record.ts';
import { createToken } from '../auth/credentials.ts';
import { daysAfter } from '../auth/lifetimes.ts';
import { digest } from '../auth/secret-tokens.ts';
import { forPartialIndex } from '../db/planner-hints.ts';
import { orRefuse, Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { page } from '../http/paging.ts';
import { lockMember } from './queries.ts';

export function tokenRoutes(api: Api) {
  api.read('GET /tokens', (db, { query }) => {
    const tokens = db
      .selectFrom('credentials')
      .innerJoin('members', 'members.id', 'member_id')
      .select(['credentials.id', 'credentials.name', 'member_id as memberId'])
      .select(['members.name as memberName', 'role', 'credentials.created_at as createdAt'])
      .select('expires_at as expiresAt')
      .where('kind', '=', forPartialIndex('token'));
    return page(tokens, query, { id: 'credentials.id', descending: true });
  });

  api.direct(
    'POST /tokens',
    async ({ actor, body: { name, memberId = actor.id, days }, now }, reply) => {
      const made = await api.services.database.transaction(async (tx) => {
        if ((await lockMember(tx, memberId)).retiredAt) throw new Problem('MEMBER_NOT_FOUND');
        const expiresAt = days ? daysAfter(now, days) : undefined;
        const token = await createToken(tx, memberId, { name: name.trim(), now, expiresAt });
        const { id } = await tx
          .selectFrom('credentials')
          .select('id')
          .where('hash', '=', digest(token))
          .executeTakeFirstOrThrow();
        const entry = { action: 'POST /tokens', target: `/tokens/${id}`, memberId };
        await recordActions(tx, [{ ...entry, at: now, actorId: actor.id }]);
        return { id, token };
      });
      reply.header('location', `/tokens/${made.id}`);
      return made;
    },
  );

  api.write('DELETE /tokens/:id', async (tx, { params }) => {
    const token = tx.deleteFrom('credentials').where('id', '=', params.id);
    const ended = await token.where('kind', '=', 'token').returning('id').executeTakeFirst();
    orRefuse(ended, 'TOKEN_NOT_FOUND');
    return {};
  });
}
