import { invalid } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { assertUnchanged } from '../http/editing.ts';
import { deleteTitle, lockWithBooks, mergeTitles } from './merging.ts';
import { getTitle } from './title-queries.ts';

export function mergeRoutes(api: Api) {
  const { lifecycle } = api.services;

  api.write('DELETE /titles/:id', async (tx, call) => {
    const { id } = call.params;
    await lockWithBooks(tx, [id]);
    assertUnchanged(call, await getTitle(tx, id));
    await deleteTitle(tx, lifecycle, id, call.now);
    return {};
  });

  api.write('POST /titles/:id/merge', async (tx, { params: { id }, body: { titleIds }, now }) => {
    if (titleIds.includes(id)) throw invalid('titleIds', 'keptTitle');
    await lockWithBooks(tx, [id, ...titleIds]);
    await mergeTitles(tx, lifecycle, id, titleIds, now);
    return { value: await getTitle(tx, id), subjects: [] };
  });
}
