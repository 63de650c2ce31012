import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { chanceFrom } from '../../src/demo/chance.ts';
import { csvLine } from '../../src/files/write-csv.ts';
import { dataField } from '../../src/marc/record.ts';
import { toIso2709 } from '../../src/marc/write-marc.ts';

const VOCABULARY = 30_000;
const SYLLABLES =
  'ba co den el fi gor ha in ju ka lo mer nu os pra qui ren sa tor ul ve wyn xi zo'.split(' ');

/** Made-up titles, the same on every run: a quarter are Korean, and few words are common. */
function* sampleBooks(count: number) {
  const random = chanceFrom(1).fraction;
  const pick = (size: number) => Math.floor(size ** random());
  const latin = (rank: number): string =>
    SYLLABLES[rank % 24] + (rank < 24 ? '' : latin(Math.floor(rank / 24)));
  const hangul = (rank: number) =>
    String.fromCharCode(0xac00 + (rank % 300) * 28, 0xac00 + Math.floor(rank / 300) * 29);
  for (let number = 1; number <= count; number++) {
    const word = number % 4 === 0 ? hangul : latin;
    const words = (length: number) =>
      Array.from({ length }, () => word(pick(VOCABULARY))).join(' ');
    const digits = `9780${String((number * 7_919_003) % 1e8).padStart(8, '0')}`;
    const sum = [...digits].reduce((all, digit, i) => all + Number(digit) * (i % 2 ? 3 : 1), 0);
    yield {
      title: words(2 + (number % 4)),
      author: words(2),
      isbn: digits + ((10 - (sum % 10)) % 10),
      publisher: word(pick(500)),
      year: 1960 + (number % 65),
      barcode: `EM${String(number).padStart(8, '0')}`,
      callNumber: `${100 + pick(899)}.${number % 9} ${word(pick(500))}`,
      words,
    };
  }
}

function* inPieces(texts: Iterable<string>) {
  let piece = '';
  for (const text of texts) {
    piece += text;
    if (piece.length < 100_000) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

function* csvLines(count: number) {
  yield csvLine(['Title', 'Author', 'ISBN', 'Publisher', 'Year', 'Barcode', 'Call number']);
  for (const { words: _, ...book } of sampleBooks(count)) yield `${Object.values(book).join()}\r\n`;
}

function* marcRecords(count: number) {
  for (const { words, ...book } of sampleBooks(count)) {
    const field = (tag: string, parts: Record<string, string>) =>
      dataField(tag, '  ', Object.entries(parts));
    const fields = [
      { tag: '001', data: book.barcode },
      { tag: '008', data: `270301s${book.year}    xx            000 0 eng d` },
      field('020', { a: book.isbn }),
      field('100', { a: `${book.author}.` }),
      field('245', { a: `${book.title} /`, c: `${book.author}.` }),
      field('260', { a: `${words(1)} :`, b: `${book.publisher},`, c: `${book.year}.` }),
      field('300', { a: '214 p. ;', c: '22 cm.' }),
      field('520', { a: `${words(60)}.` }),
      field('650', { a: words(2), x: `${words(1)}.` }),
      field('650', { a: `${words(2)}.` }),
      field('952', { o: book.callNumber, p: book.barcode, y: 'BOOK' }),
    ];
    yield toIso2709({ leader: '00000nam a2200000 a 4500', fields });
  }
}

/** Every record is a title of its own with one book, which is the most work a record can be. */
export const writeSample = (path: string, format: 'csv' | 'marc', count: number) =>
  pipeline(inPieces((format === 'csv' ? csvLines : marcRecords)(count)), createWriteStream(path));
