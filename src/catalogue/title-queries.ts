import { type ExpressionBuilder, sql } from 'kysely';
import type { TitleDetail } from '../../shared/api/titles.ts';
import type { Db } from '../db/db.ts';
import { forPartialIndex } from '../db/planner-hints.ts';
import type { Tables } from '../db/tables/index.ts';
import { orRefuse, Problem } from '../errors/problem.ts';
import { availableBook, bookStatus } from './book-status.ts';

const MAX_COPIES_SHOWN = 1000;

/** The longest sets have a few hundred volumes. */
const MAX_CHOICES = 500;

type OnTitles = ExpressionBuilder<Tables, 'titles'>;

const count = sql<number>`count(*)`.as('count');
const isInStock = sql<boolean>`books.state = 'circulating'`;

/** The books of the title in scope, whatever their state. */
export const booksOf = (eb: OnTitles) =>
  eb
    .selectFrom('books')
    .whereRef('books.title_id', '=', 'titles.id')
    .where('books.deleted_at', 'is', null);

/** Those that a reader could borrow, now or once they are back. */
export const copiesOf = (eb: OnTitles) => booksOf(eb).where(isInStock);

export const selectTitles = (db: Db) =>
  db
    .selectFrom('titles')
    .select(['id', 'title', 'volume', 'author'])
    .select(db.fn.coalesce('isbn', 'other_code').as('isbn'))
    .select(['publisher', 'year', 'language', 'subjects'])
    .select(['original_script as originalScript', 'cover_id as coverId'])
    .select((eb) => {
      const copies = copiesOf(eb).select(count);
      return [
        copies.$asScalar().$notNull().as('copies'),
        copies.where(availableBook).$asScalar().$notNull().as('available'),
      ];
    })
    .select('created_at as createdAt')
    .where('titles.deleted_at', 'is', null);

/** The titles with an ISBN, and the one with `titleId`. */
export const choicesFor = (db: Db, isbn: string | null, titleId: number | null) =>
  db
    .selectFrom('titles')
    .select(['id', 'title', 'volume', 'author'])
    .where((eb) => eb('isbn', '=', isbn).or('id', '=', titleId))
    .orderBy('id')
    .limit(MAX_CHOICES)
    .execute();

/** Readers see neither the books that are out of stock nor a title that has no others. */
export async function getTitle(db: Db, id: number, isForStaff = true): Promise<TitleDetail> {
  const found = await selectTitles(db).where('id', '=', id).executeTakeFirst();
  const title = orRefuse(found, 'TITLE_NOT_FOUND');
  if (title.copies === 0 && !isForStaff) throw new Problem('TITLE_NOT_FOUND');
  const books = await db
    .selectFrom('books')
    .leftJoin('active_loans as active', 'active.book_id', 'books.id')
    .leftJoin('loans', 'loans.id', 'active.loan_id')
    .select(['books.id', 'barcode', 'call_number as callNumber', 'type', 'location'])
    .select([bookStatus.as('status'), 'loans.due_on as dueOn'])
    .where('title_id', '=', id)
    .where('deleted_at', 'is', null)
    .$if(!isForStaff, (query) => query.where(isInStock))
    .orderBy('books.id')
    .limit(MAX_COPIES_SHOWN)
    .execute();
  const waiting = await db
    .selectFrom('holds')
    .select(count)
    .where('title_id', '=', id)
    .where('status', '=', forPartialIndex('waiting'))
    .executeTakeFirstOrThrow();
  return { ...title, books, holds: waiting.count };
}
