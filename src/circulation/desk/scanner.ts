import { readingsOf } from '../../../shared/scan-readings.ts';
import { findByBarcodes } from '../../catalogue/book-queries.ts';
import { toIsbn13 } from '../../catalogue/isbn.ts';
import { batchedLookup } from '../../db/batched-lookup.ts';
import type { Db } from '../../db/db.ts';
import { type Refused, refused } from '../../errors/refused.ts';
import { findByCards } from '../../members/queries.ts';
import type { Item } from '../commands.ts';

/** No real set has more volumes under one ISBN. */
const MAX_TITLES = 500;

type Lookup = (code: string) => Promise<{ id: number } | undefined>;

async function firstFound(scan: string, find: Lookup) {
  const found = await find(scan);
  if (found) return found.id;
  const others = await Promise.all(readingsOf(scan).slice(1).map(find));
  return others.find(Boolean)?.id;
}

/** Turns scans into ids. It throws no refusal, so that a repeat of a write can be replayed first. */
export class Scanner {
  readonly #db: Db;
  readonly #findCard: Lookup;
  readonly #findBarcode: Lookup;

  constructor(db: Db) {
    this.#db = db;
    this.#findCard = batchedLookup((cards: string[]) => findByCards(db, cards));
    this.#findBarcode = batchedLookup((codes: string[]) => findByBarcodes(db, codes));
  }

  memberId(card: string) {
    return firstFound(card, this.#findCard);
  }

  bookId(barcode: string) {
    return firstFound(barcode, this.#findBarcode);
  }

  isbn(scan: string) {
    return readingsOf(scan).map(toIsbn13).find(Boolean);
  }

  async titles(scan: string) {
    const isbn = this.isbn(scan);
    if (!isbn) return [];
    return this.#db
      .selectFrom('titles')
      .select(['id', 'title', 'volume', 'author'])
      .where('isbn', '=', isbn)
      .orderBy('id')
      .limit(MAX_TITLES)
      .execute();
  }

  /** The copy with this label or else the title with this ISBN, of which `chosenTitleId` says which. */
  async item(scan: string, chosenTitleId?: number): Promise<Item | Refused> {
    const bookId = await this.bookId(scan);
    if (bookId !== undefined) return { kind: 'copy', bookId };
    const titles = (await this.titles(scan)).filter(({ id }) => id === (chosenTitleId ?? id));
    if (titles.length > 1) return refused({ code: 'ISBN_AMBIGUOUS', titles });
    return titles[0] ? { kind: 'title', titleId: titles[0].id } : refused('BOOK_NOT_FOUND');
  }
}
