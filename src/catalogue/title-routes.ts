import { Type } from '@sinclair/typebox';
import { lockAdditions } from '../codes/generation.ts';
import type { Api } from '../http/api.ts';
import { editable } from '../http/editing.ts';
import { orRefuse, Problem } from '../http/problem.ts';
import { createdFor, json, resource } from '../http/responses.ts';
import { ById, Created } from '../http/schemas.ts';
import { Book, Copies } from './book.ts';
import { addCopies } from './book-writing.ts';
import { admitToCatalogue } from './browsing.ts';
import { EditedTitle, TitleDetail } from './title.ts';
import { getTitle } from './title-queries.ts';
import { findOrAddTitles, lockExistingTitles, updateTitle } from './titles.ts';

export function titleRoutes(api: Api) {
  api.read(
    {
      route: 'GET /titles/:id',
      access: 'anyone',
      summary:
        'Get a title with its copies; for members, or for anyone once the catalogue is public',
      params: ById,
      responses: { 200: TitleDetail },
      refusals: ['UNAUTHENTICATED', 'TITLE_NOT_FOUND'],
    },
    async (db, { actor, params }) => getTitle(db, params.id, await admitToCatalogue(db, actor)),
  );

  api.write(
    {
      route: 'POST /titles',
      access: 'staff',
      summary: 'Add a title that has no copies yet',
      body: EditedTitle,
      responses: { 201: Created },
      refusals: ['TITLE_EXISTS'],
    },
    async (tx, call) => {
      const [found] = await findOrAddTitles(tx, [{ ...call.body, marc: null }], call.now);
      const { id, isNew } = orRefuse(found, 'TITLE_NOT_FOUND');
      if (!isNew) throw new Problem('TITLE_EXISTS', { titleId: id });
      return createdFor(call, '/titles', id, () => getTitle(tx, id));
    },
  );

  api.write(
    {
      route: 'POST /titles/:id/books',
      access: 'staff',
      summary: 'Add several copies of a title, all or none',
      params: ById,
      body: Copies,
      responses: { 200: Type.Object({ items: Type.Array(Type.Pick(Book, ['id', 'barcode'])) }) },
      refusals: ['TITLE_NOT_FOUND', 'BARCODE_TAKEN'],
    },
    async (tx, { params, body, now }) => {
      await lockAdditions(tx);
      await lockExistingTitles(tx, [params.id]);
      const [items] = await addCopies(tx, [{ ...body, titleId: params.id, whose: {} }], now);
      return json({ items });
    },
  );

  editable(api, {
    url: '/titles/:id',
    noun: 'a title',
    access: 'staff',
    params: ById,
    shown: TitleDetail,
    fields: EditedTitle,
    refusals: ['TITLE_NOT_FOUND'],
    async lock(tx, { params }) {
      await lockExistingTitles(tx, [params.id]);
      return getTitle(tx, params.id);
    },
    async save(tx, { before, fields }) {
      await updateTitle(tx, before.id, { originalScript: null, ...fields });
      return resource(await getTitle(tx, before.id));
    },
  });
}
