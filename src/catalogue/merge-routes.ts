import { Type } from '@sinclair/typebox';
import type { Api } from '../http/api.ts';
import { assertUnchanged } from '../http/editing.ts';
import { invalid } from '../http/problem.ts';
import { noContent, resource } from '../http/responses.ts';
import { ById, Id } from '../http/schemas.ts';
import { deleteTitle, lockWithBooks, mergeTitles } from './merging.ts';
import { TitleDetail } from './title.ts';
import { getTitle } from './title-queries.ts';

/** The changes to titles that reach into circulation. */
export function titleAdminRoutes(api: Api) {
  api.write(
    {
      route: 'DELETE /titles/:id',
      access: 'staff',
      summary: 'Delete a title with its copies and holds; past loans stay',
      params: ById,
      responses: { 204: null },
      refusals: ['TITLE_NOT_FOUND', 'BOOK_ON_LOAN', 'PRECONDITION_FAILED'],
    },
    async (tx, call) => {
      const { id } = call.params;
      await lockWithBooks(tx, [id]);
      assertUnchanged(call, await getTitle(tx, id));
      await deleteTitle(tx, id, call.now);
      return noContent();
    },
  );

  api.write(
    {
      route: 'POST /titles/:id/merge',
      access: 'staff',
      summary: 'Merge other titles into this one, with their copies and holds',
      params: ById,
      body: Type.Object({ titleIds: Type.Array(Id, { minItems: 1, maxItems: 500 }) }),
      responses: { 200: TitleDetail },
      refusals: ['TITLE_NOT_FOUND'],
    },
    async (tx, { params: { id }, body: { titleIds }, now }) => {
      if (titleIds.includes(id)) throw invalid('titleIds', 'must not hold the title that is kept');
      await lockWithBooks(tx, [id, ...titleIds]);
      await mergeTitles(tx, id, titleIds, now);
      return resource(await getTitle(tx, id));
    },
  );
}
