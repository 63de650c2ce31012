import { scanKey } from '../../codes/scanning.ts';
import type { Db } from '../../db/db.ts';
import type { Entry } from './entry.ts';
import type { Ledger } from './ledger.ts';

/** What a file can fill in or replace in a title that the library has. */
export const TITLE_DETAILS = [
  'publisher',
  'year',
  'language',
  'subjects',
  'original_script',
] as const;

const selectTitles = (db: Db, identities: string[]) =>
  db
    .selectFrom('titles')
    .select(['id', 'identity', 'marc', ...TITLE_DETAILS])
    .where(db.oneOf('identity', identities))
    .orderBy('id', 'desc');

const selectBooks = (db: Db) => db.selectFrom('books').where('deleted_at', 'is', null);

const selectLabelled = (db: Db, keys: string[]) =>
  selectBooks(db)
    .select(['id', 'barcode', 'call_number', 'type', 'location'])
    .select((eb) =>
      eb
        .selectFrom('titles')
        .select('identity')
        .whereRef('titles.id', '=', 'title_id')
        .as('identity'),
    )
    .where(db.oneOf('barcode_key', keys));

/** What the library already has of some entries. */
export async function loadFacts(db: Db, entries: Entry[], ledger: Ledger) {
  const identities = entries.flatMap(({ title }) => title?.identity ?? []);
  const keys = entries.flatMap(({ copies }) =>
    copies.flatMap(({ barcode }) => (barcode ? scanKey(barcode) : [])),
  );
  const [titles, books, cards] = await Promise.all([
    selectTitles(db, identities).execute(),
    selectLabelled(db, keys).execute(),
    db.selectFrom('members').select('card_key').where(db.oneOf('card_key', keys)).execute(),
  ]);
  // Only once for each title, however many steps mention it.
  const unmet = titles.filter(({ identity }) => ledger.spareBooks.get(identity) === undefined);
  const identityOf = new Map(unmet.map(({ id, identity }) => [id, identity]));
  const unlisted = new Map<string | undefined, number>();
  const held = selectBooks(db).where(db.oneOf('title_id', [...identityOf.keys()]));
  for (const { title_id, barcode } of await held.select(['title_id', 'barcode']).execute()) {
    const identity = identityOf.get(title_id);
    if (!ledger.lists(barcode)) unlisted.set(identity, (unlisted.get(identity) ?? 0) + 1);
  }
  return {
    /** By identity. Of titles that edits have made alike, the oldest. */
    titles: new Map(titles.map((title) => [title.identity, title])),
    books: new Map(books.map((book) => [book.barcode.toUpperCase(), book])),
    cardKeys: new Set(cards.map(({ card_key }) => card_key)),
    /** By identity: how many books a title has whose barcodes are not in the file. */
    unlisted,
  };
}

export type Facts = Awaited<ReturnType<typeof loadFacts>>;
