import { removeBooks } from '../../catalogue/book-writing.ts';
import { removeTitles } from '../../catalogue/titles.ts';
import type { Db } from '../../db/db.ts';
import { indexingOnce } from '../../search/titles.ts';
import { type Edit, reversals } from '../changes.ts';
import { applyEdits } from './write.ts';

const idsOf = (rows: { id: number }[]) => rows.map(({ id }) => id);

const lockRows = (tx: Db, table: 'titles' | 'books', ids: number[]) =>
  tx.selectFrom(table).where(tx.oneOf('id', ids)).orderBy('id').$call(tx.locking('update'));

/** Those that have never been lent, and whose title nobody is waiting for. */
const selectUnusedBooks = (tx: Db, ids: number[]) =>
  tx
    .selectFrom('books')
    .select('id')
    .where(tx.oneOf('id', ids))
    .where(({ not, exists, selectFrom, or }) =>
      not(
        or([
          exists(selectFrom('loans').select('id').whereRef('book_id', '=', 'books.id')),
          exists(
            selectFrom('holds')
              .select('id')
              .whereRef('holds.title_id', '=', 'books.title_id')
              .where('ended_at', 'is', null),
          ),
        ]),
      ),
    );

const selectUsedTitles = (tx: Db, ids: number[]) =>
  tx
    .selectFrom('books')
    .select('title_id as id')
    .where(tx.oneOf('title_id', ids))
    .union(tx.selectFrom('holds').select('title_id as id').where(tx.oneOf('title_id', ids)));

/** Gives the number of books that stay. A title stays with its books and holds, and is not counted. */
export const removeUnused = (tx: Db, titleIds: number[], bookIds: number[]) =>
  indexingOnce(tx, async () => {
    const owners = tx.selectFrom('books').select('title_id as id').where(tx.oneOf('id', bookIds));
    const touched = [...titleIds, ...idsOf(await owners.execute())];
    await lockRows(tx, 'titles', touched).select('id').execute();
    const books = await lockRows(tx, 'books', bookIds).select('id').execute();
    const unusedBooks = idsOf(await selectUnusedBooks(tx, bookIds).execute());
    await removeBooks(tx, unusedBooks);
    const used = new Set(idsOf(await selectUsedTitles(tx, titleIds).execute()));
    const unusedTitles = titleIds.filter((id) => !used.has(id));
    await removeTitles(tx, unusedTitles);
    return books.length - unusedBooks.length;
  });

export async function revertCatalogueEdits(tx: Db, table: 'titles' | 'books', edits: Edit[]) {
  const rows = await lockRows(tx, table, idsOf(edits)).selectAll().execute();
  const { back, kept } = reversals(edits, rows);
  await applyEdits(tx, table, back);
  return kept;
}
