import { groupBy } from '../../shared/group-by.ts';
import { boundedRecordsOf, type HeldTitle, recordsOf } from '../bibliographic/marc/to-marc.ts';
import type { Db } from '../db/db.ts';
import type { Cell } from '../files/write-csv.ts';
import { pagesOf } from '../http/pages-of.ts';
import { MARCXML_END, MARCXML_START, toIso2709, toMarcXml } from '../marc/write-marc.ts';

const TITLES_AT_ONCE = 250;

async function* heldTitles(db: Db, withMarc: boolean) {
  const query = db
    .selectFrom('titles')
    .select(['id', 'title', 'volume', 'author', 'isbn', 'other_code', 'publisher', 'year'])
    .select(['language', 'subjects', 'original_script as originalScript', 'created_at'])
    .$if(withMarc, (titles) => titles.select('marc'))
    .where('deleted_at', 'is', null);
  for await (const titles of pagesOf(query, 'id', TITLES_AT_ONCE)) {
    const books = await db
      .selectFrom('books')
      .select(['title_id', 'barcode', 'call_number as callNumber', 'type', 'location', 'state'])
      .where(
        db.oneOf(
          'title_id',
          titles.map(({ id }) => id),
        ),
      )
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

const TITLE_HEADINGS = [
  'Title',
  'Volume',
  'Author',
  'ISBN',
  'Other code',
  'Publisher',
  'Year',
  'Language',
  'Subjects',
  'Original script',
];
const BOOK_HEADINGS = ['Copies', 'Barcode', 'Call number', 'Type', 'Location', 'State'];

function rowsOf({ details, isValidIsbn, books }: HeldTitle & { isValidIsbn: boolean }): Cell[][] {
  const { title, volume, author, isbn, publisher, year, language, subjects, originalScript } =
    details;
  const codes = isValidIsbn ? [isbn, null] : [null, isbn];
  const shared = [
    title,
    volume,
    author,
    ...codes,
    publisher,
    year,
    language,
    subjects,
    originalScript,
  ];
  if (books.length === 0) return [[...shared, 0, null, null, null, null, null]];
  return books.map(({ barcode, callNumber, type, location, state }) => [
    ...shared,
    1,
    barcode,
    callNumber,
    type,
    location,
    state,
  ]);
}

/** A row for each book, and one for each title that has none. */
export async function* catalogueRows(db: Db) {
  yield [[...TITLE_HEADINGS, ...BOOK_HEADINGS]];
  for await (const titles of heldTitles(db, false)) yield titles.flatMap(rowsOf);
}

export async function* catalogueMarc(db: Db) {
  for await (const titles of heldTitles(db, true)) {
    yield titles.flatMap(boundedRecordsOf).map(toIso2709).join('');
  }
}

export async function* catalogueMarcXml(db: Db) {
  yield MARCXML_START;
  for await (const titles of heldTitles(db, true)) {
    yield titles.flatMap(recordsOf).map(toMarcXml).join('');
  }
  yield MARCXML_END;
}
