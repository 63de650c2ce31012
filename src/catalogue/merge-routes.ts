import { invalid } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { assertUnchanged } from '../http/editing.ts';
import { deleteTitle, lockWithBooks, mergeTitles } from './merging.ts';
import { getTitle } from './title-queries.ts';

/** The changes to titles that reach into circulation. */
export function titleAdminRoutes(api: Api) {
  api.write('DELETE /titles/:id', async (tx, call) => {
    const { id } = call.params;
    await lockWithBooks(tx, [id]);
    assertUnchanged(call, await getTitle(tx, id));
    await deleteTitle(tx, id, call.now);
    return {};
  });

  api.write('POST /titles/:id/merge', async (tx, { params: { id }, body: { titleIds }, now }) => {
    if (titleIds.includes(id)) throw invalid('titleIds', 'keptTitle');
    await lockWithBooks(tx, [id, ...titleIds]);
    await mergeTitles(tx, id, titleIds, now);
    return { value: await getTitle(tx, id), subjects: [] };
  });
}
