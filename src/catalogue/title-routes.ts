import { lockAdditions } from '../codes/generation.ts';
import { orRefuse, Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { editable } from '../http/editing.ts';
import { checkCatalogueAccess } from './access.ts';
import { addCopies } from './book-writing.ts';
import { getTitle } from './title-queries.ts';
import { findOrAddTitles, lockExistingTitles, updateTitle } from './titles.ts';

export function titleRoutes(api: Api) {
  api.read('GET /titles/:id', async (db, { actor, params }) =>
    getTitle(db, params.id, await checkCatalogueAccess(db, actor)),
  );

  api.write('POST /titles', async (tx, call) => {
    const [found] = await findOrAddTitles(tx, [{ ...call.body, marc: null }], call.now);
    const { id, isNew } = orRefuse(found, 'TITLE_NOT_FOUND');
    if (!isNew) throw new Problem({ code: 'TITLE_EXISTS', titleId: id });
    return { id, location: `/titles/${id}`, show: () => getTitle(tx, id), subjects: [] };
  });

  api.write('POST /titles/:id/books', async (tx, { params, body, now }) => {
    await lockAdditions(tx);
    await lockExistingTitles(tx, [params.id]);
    const [items = []] = await addCopies(tx, [{ ...body, titleId: params.id, whose: {} }], now);
    return { value: { items }, subjects: [] };
  });

  editable(api, '/titles/:id', {
    async lock(tx, { params }) {
      await lockExistingTitles(tx, [params.id]);
      return getTitle(tx, params.id);
    },
    async save(tx, { before, fields }) {
      await updateTitle(tx, before.id, { originalScript: null, ...fields });
      return { value: await getTitle(tx, before.id), subjects: [] };
    },
  });
}
