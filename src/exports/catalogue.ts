import { groupBy } from '../../shared/group-by.ts';
import { boundedRecordsOf, recordsOf } from '../bibliographic/marc/to-marc.ts';
import type { Db } from '../db/db.ts';
import { pagesOf } from '../jobs/chunks.ts';
import { MARCXML_END, MARCXML_START, toIso2709, toMarcXml } from '../marc/write-marc.ts';
import { inColumns } from './columns.ts';

const TITLES_AT_ONCE = 250;

async function* heldTitles(db: Db, withMarc: boolean) {
  const query = db
    .selectFrom('titles')
    .select(['id', 'title', 'volume', 'author', 'isbn', 'other_code', 'publisher', 'year'])
    .select(['language', 'subjects', 'original_script as originalScript', 'created_at'])
    .$if(withMarc, (titles) => titles.select('marc'))
    .where('deleted_at', 'is', null);
  for await (const titles of pagesOf(query, 'id', TITLES_AT_ONCE)) {
    const ids = titles.map(({ id }) => id);
    const books = await db
      .selectFrom('books')
      .select(['title_id', 'barcode', 'call_number as callNumber', 'type', 'location', 'state'])
      .where(db.oneOf('title_id', ids))
      .where('deleted_at', 'is', null)
      .orderBy('id')
      .execute();
    const byTitle = groupBy(books, ({ title_id }) => title_id);
    yield titles.map(({ id, isbn, other_code, marc = null, created_at, ...details }) => ({
      id,
      details: { ...details, isbn: isbn ?? other_code },
      isValidIsbn: isbn !== null,
      marc,
      createdAt: created_at,
      books: byTitle.get(id) ?? [],
    }));
  }
}

/** A row for each book, and one for each title that has none. */
async function* bookRows(db: Db) {
  for await (const titles of heldTitles(db, false)) {
    yield titles.flatMap(({ details, isValidIsbn, books }) =>
      (books.length > 0 ? books : [undefined]).map((book) => ({ book, isValidIsbn, ...details })),
    );
  }
}

export const catalogueRows = (db: Db) =>
  inColumns(bookRows(db), {
    Title: (row) => row.title,
    Volume: (row) => row.volume,
    Author: (row) => row.author,
    ISBN: (row) => (row.isValidIsbn ? row.isbn : null),
    'Other code': (row) => (row.isValidIsbn ? null : row.isbn),
    Publisher: (row) => row.publisher,
    Year: (row) => row.year,
    Language: (row) => row.language,
    Subjects: (row) => row.subjects,
    'Original script': (row) => row.originalScript,
    Copies: ({ book }) => (book ? 1 : 0),
    Barcode: ({ book }) => book?.barcode,
    'Call number': ({ book }) => book?.callNumber,
    Type: ({ book }) => book?.type,
    Location: ({ book }) => book?.location,
    State: ({ book }) => book?.state,
  });

export async function* catalogueMarc(db: Db, branch?: string) {
  for await (const titles of heldTitles(db, true)) {
    yield titles
      .flatMap((title) => boundedRecordsOf(title, branch))
      .map(toIso2709)
      .join('');
  }
}

export async function* catalogueMarcXml(db: Db, branch?: string) {
  yield MARCXML_START;
  for await (const titles of heldTitles(db, true)) {
    yield titles
      .flatMap((title) => recordsOf(title, branch))
      .map(toMarcXml)
      .join('');
  }
  yield MARCXML_END;
}
