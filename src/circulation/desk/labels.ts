import { Type } from '@sinclair/typebox';
import { Book } from '../../catalogue/book.ts';
import { getBook, lockBook } from '../../catalogue/book-queries.ts';
import { addBook, updateBook } from '../../catalogue/book-writing.ts';
import { lockAdditions } from '../../codes/generation.ts';
import { Code } from '../../codes/scanning.ts';
import type { Db } from '../../db/db.ts';
import type { Api } from '../../http/api.ts';
import { invalid } from '../../http/problem.ts';
import { resource } from '../../http/responses.ts';
import { Id } from '../../http/schemas.ts';

async function relabel(tx: Db, bookId: number, barcode: string) {
  await lockAdditions(tx);
  const book = await lockBook(tx, bookId);
  const { titleId, callNumber, type, location } = book;
  await updateBook(tx, book, { titleId, callNumber, type, location, barcode });
  return bookId;
}

/** A further copy is shelved, and ruled, like the title's first. */
async function addCopy(tx: Db, titleId: number, barcode: string, now: Date) {
  const sibling = await tx
    .selectFrom('books')
    .select(['call_number as callNumber', 'type', 'location'])
    .where('title_id', '=', titleId)
    .where('deleted_at', 'is', null)
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  return addBook(tx, { ...sibling, titleId, barcode }, now);
}

export function labelRoutes(api: Api) {
  api.write(
    {
      route: 'POST /desk/labels',
      access: 'staff',
      summary: 'Attach an unknown label to a copy, or to a new copy of a title',
      body: Type.Object({ barcode: Code, bookId: Type.Optional(Id), titleId: Type.Optional(Id) }),
      responses: { 200: Book },
      refusals: ['BOOK_NOT_FOUND', 'TITLE_NOT_FOUND', 'BARCODE_TAKEN'],
    },
    async (tx, { body: { barcode, bookId, titleId }, now }) => {
      if (bookId) return resource(await getBook(tx, await relabel(tx, bookId, barcode)));
      if (titleId) return resource(await getBook(tx, await addCopy(tx, titleId, barcode, now)));
      throw invalid('bookId', 'or titleId is required');
    },
  );
}
