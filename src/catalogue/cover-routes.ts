import { Type } from '@sinclair/typebox';
import type { Api } from '../http/api.ts';
import { orRefuse } from '../http/problem.ts';
import { json, noContent } from '../http/responses.ts';
import { ById, Id } from '../http/schemas.ts';
import { admitToCatalogue } from './browsing.ts';
import { addCover, COVER_TYPES, MAX_COVER_BYTES, replaceCover } from './covers.ts';
import { lockExistingTitles } from './titles.ts';

export function coverRoutes(api: Api) {
  api.direct(
    {
      route: 'GET /covers/:id',
      access: 'anyone',
      summary: 'Get a cover; for members, or for anyone once the catalogue is public',
      params: ById,
      responses: { 200: COVER_TYPES },
      refusals: ['UNAUTHENTICATED', 'COVER_NOT_FOUND'],
    },
    async ({ actor, params }, reply) => {
      const db = api.services.database.read;
      await admitToCatalogue(db, actor);
      const query = db.selectFrom('covers').selectAll().where('id', '=', params.id);
      const cover = orRefuse(await query.executeTakeFirst(), 'COVER_NOT_FOUND');
      // Another picture gets another id.
      reply.header('cache-control', 'private, max-age=86400');
      return reply.type(cover.content_type).send(cover.image);
    },
  );

  api.write(
    {
      route: 'PUT /titles/:id/cover',
      access: 'staff',
      summary: "Set a title's cover",
      params: ById,
      uploadBytes: MAX_COVER_BYTES,
      responses: { 200: Type.Object({ coverId: Id }) },
      refusals: ['TITLE_NOT_FOUND', 'COVER_UNSUPPORTED'],
    },
    async (tx, { params, body }) => {
      await lockExistingTitles(tx, [params.id]);
      const coverId = orRefuse(await addCover(tx, body), 'COVER_UNSUPPORTED');
      await replaceCover(tx, params.id, coverId);
      return json({ coverId });
    },
  );

  api.write(
    {
      route: 'DELETE /titles/:id/cover',
      access: 'staff',
      summary: "Remove a title's cover",
      params: ById,
      responses: { 204: null },
      refusals: ['TITLE_NOT_FOUND'],
    },
    async (tx, { params }) => {
      await lockExistingTitles(tx, [params.id]);
      await replaceCover(tx, params.id, null);
      return noContent();
    },
  );
}
