import { scanKey } from '../../codes/scanning.ts';
import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import type { Entry } from './entry.ts';
import type { Ledger } from './ledger.ts';

type Keys = { keys: string[] };

const selectTitles = prepared((db, param: Params<Keys>) =>
  db
    .selectFrom('titles')
    .select([
      'id',
      'identity',
      'publisher',
      'year',
      'language',
      'subjects',
      'original_script',
      'marc',
    ])
    .where(db.oneOf('identity', param('keys')))
    .orderBy('id', 'desc'),
);

const selectBooks = prepared((db, param: Params<Keys>) =>
  db
    .selectFrom('books')
    .select(['id', 'barcode', 'call_number', 'type', 'location'])
    .select((eb) =>
      eb
        .selectFrom('titles')
        .select('identity')
        .whereRef('titles.id', '=', 'title_id')
        .as('identity'),
    )
    .where(db.oneOf('barcode_key', param('keys')))
    .where('deleted_at', 'is', null),
);

const selectCards = prepared((db, param: Params<Keys>) =>
  db
    .selectFrom('members')
    .select('card_key')
    .where(db.oneOf('card_key', param('keys'))),
);

const selectHeld = prepared((db, param: Params<{ ids: number[] }>) =>
  db
    .selectFrom('books')
    .select(['title_id', 'barcode'])
    .where(db.oneOf('title_id', param('ids')))
    .where('deleted_at', 'is', null),
);

/** What the library already has of some entries. */
export async function loadFacts(db: Db, entries: Entry[], ledger: Ledger) {
  const identities = entries.flatMap(({ title }) => title?.identity ?? []);
  const keys = entries.flatMap(({ copies }) =>
    copies.flatMap(({ barcode }) => (barcode ? scanKey(barcode) : [])),
  );
  const [titles, books, cards] = await Promise.all([
    selectTitles(db, { keys: identities }),
    selectBooks(db, { keys }),
    selectCards(db, { keys }),
  ]);
  // Only once for each title, however many steps mention it.
  const unmet = titles.filter(({ identity }) => ledger.spareBooks.get(identity) === undefined);
  const identityOf = new Map(unmet.map(({ id, identity }) => [id, identity]));
  const unlisted = new Map<string | undefined, number>();
  for (const { title_id, barcode } of await selectHeld(db, { ids: [...identityOf.keys()] })) {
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
