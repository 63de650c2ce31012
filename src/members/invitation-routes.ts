import { INVITATION_DAYS } from '../../shared/api/joining.ts';
import { textOrNull } from '../../shared/api/schemas.ts';
import { recordActions } from '../audit/record.ts';
import { daysAfter } from '../auth/lifetimes.ts';
import { digest, newSecret } from '../auth/secret-tokens.ts';
import { orRefuse } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { page } from '../http/paging.ts';
import { linkUrl } from './mailed-links.ts';

export function invitationRoutes(api: Api) {
  api.read('GET /invitations', (db, { query, now }) => {
    const invitations = db
      .selectFrom('invitations')
      .select(['id', 'label', 'group_name as group', 'category', 'uses', 'max_uses as maxUses'])
      .select(['expires_at as expiresAt', 'created_at as createdAt'])
      .where('expires_at', '>', now.toISOString());
    return page(invitations, query, { id: 'id', descending: true });
  });

  api.direct('POST /invitations', async ({ actor, body, now }, reply) => {
    const token = newSecret();
    const made = await api.services.database.transaction(async (tx) => {
      const id = await tx.insertOne('invitations', {
        hash: digest(token),
        label: textOrNull(body.label),
        group_name: textOrNull(body.group),
        category: textOrNull(body.category),
        max_uses: body.maxUses,
        expires_at: daysAfter(now, body.days ?? INVITATION_DAYS).toISOString(),
        created_at: now.toISOString(),
      });
      const entry = { action: 'POST /invitations', target: `/invitations/${id}` };
      await recordActions(tx, [{ ...entry, at: now, actorId: actor.id }]);
      return { id, token, url: await linkUrl(tx, 'join', token) };
    });
    reply.header('location', `/invitations/${made.id}`);
    return made;
  });

  api.write('DELETE /invitations/:id', async (tx, { params }) => {
    const invitation = tx.deleteFrom('invitations').where('id', '=', params.id);
    orRefuse(await invitation.returning('id').executeTakeFirst(), 'INVITATION_NOT_FOUND');
    return {};
  });
}
