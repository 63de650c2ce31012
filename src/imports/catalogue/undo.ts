import { removeBooks } from '../../catalogue/book-writing.ts';
import { removeTitles } from '../../catalogue/titles.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { indexingOnce } from '../../search/titles.ts';
import { type Edit, reversals } from '../state/changes.ts';
import { applyEdits } from './write.ts';

const idsOf = (rows: { id: number }[]) => rows.map(({ id }) => id);

/** A book is in use once it has been lent, or while somebody waits for its title. */
const selectUse = (tx: Db, ids: number[]) =>
  tx
    .selectFrom('books')
    .where(tx.oneOf('id', ids))
    .select(({ exists, selectFrom }) => {
      const loans = selectFrom('loans').select('id').whereRef('book_id', '=', 'books.id');
      const holds = selectFrom('holds').select('id').whereRef('title_id', '=', 'books.title_id');
      return [
        'id',
        exists(loans)
          .or(exists(holds.where('ended_at', 'is', null)))
          .as('isUsed'),
      ];
    });

const selectUsedTitles = (tx: Db, ids: number[]) =>
  tx
    .selectFrom('books')
    .select('title_id as id')
    .where(tx.oneOf('title_id', ids))
    .union(tx.selectFrom('holds').select('title_id as id').where(tx.oneOf('title_id', ids)));

/** Gives the number of books that stay. A title stays with its books and holds, and is not counted. */
export const removeUnused = (tx: Db, titleIds: number[], bookIds: number[]) =>
  indexingOnce(tx, async () => {
    await lock(tx, { titles: titleIds, copies: bookIds });
    const books = await selectUse(tx, bookIds).execute();
    const unusedBooks = idsOf(books.filter(({ isUsed }) => !isUsed));
    await removeBooks(tx, unusedBooks);
    const used = new Set(idsOf(await selectUsedTitles(tx, titleIds).execute()));
    const unusedTitles = titleIds.filter((id) => !used.has(id));
    await removeTitles(tx, unusedTitles);
    return books.length - unusedBooks.length;
  });

export async function revertCatalogueEdits(tx: Db, table: 'titles' | 'books', edits: Edit[]) {
  const ids = idsOf(edits);
  await lock(tx, table === 'titles' ? { titles: ids } : { copies: ids });
  const rows = await tx.selectFrom(table).selectAll().where(tx.oneOf('id', ids)).execute();
  const { back, kept } = reversals(edits, rows);
  await applyEdits(tx, table, back);
  return kept;
}
