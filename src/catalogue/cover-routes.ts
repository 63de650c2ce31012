import { orRefuse } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { checkCatalogueAccess } from './access.ts';
import { addCover, replaceCover } from './covers.ts';
import { lockExistingTitles } from './titles.ts';

export function coverRoutes(api: Api) {
  api.download('GET /covers/:id', async ({ actor, params }, reply) => {
    const db = api.services.database.read;
    await checkCatalogueAccess(db, actor);
    const query = db.selectFrom('covers').selectAll().where('id', '=', params.id);
    const cover = orRefuse(await query.executeTakeFirst(), 'COVER_NOT_FOUND');
    // Another picture gets another id.
    reply.header('cache-control', 'private, max-age=86400');
    return reply.type(cover.content_type).send(cover.image);
  });

  api.write('PUT /titles/:id/cover', async (tx, { params, body }) => {
    await lockExistingTitles(tx, [params.id]);
    const coverId = orRefuse(await addCover(tx, body), 'COVER_UNSUPPORTED');
    await replaceCover(tx, params.id, coverId);
    return { value: { coverId }, subjects: [] };
  });

  api.write('DELETE /titles/:id/cover', async (tx, { params }) => {
    await lockExistingTitles(tx, [params.id]);
    await replaceCover(tx, params.id, null);
    return {};
  });
}
