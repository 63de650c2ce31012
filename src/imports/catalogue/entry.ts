import { BookFields } from '../../../shared/api/books.ts';
import type { NewBook } from '../../catalogue/book-writing.ts';
import { type TitleRow, titleColumns } from '../../catalogue/titles.ts';
import { type RowProblem, rowProblem } from '../problems.ts';
import { codeFault, fitted } from '../values.ts';

/** A title as a file spells it. `isbn` is a valid ISBN or any other code. */
export interface Details {
  title: string;
  volume: string | null;
  author: string | null;
  isbn: string | null;
  publisher: string | null;
  year: number | null;
  language: string | null;
  subjects: string | null;
  originalScript: string | null;
}

export interface Copy {
  barcode: string | null;
  callNumber: string | null;
  type: string | null;
  location: string | null;
  state: NonNullable<NewBook['state']>;
}

/** One record of a catalogue file. Without a title it is skipped, for the problems given. */
export interface Entry {
  row: number;
  title?: TitleRow;
  copies: Copy[];
  problems: RowProblem[];
}

export const refused = (row: number, ...problems: RowProblem[]): Entry => ({
  row,
  copies: [],
  problems,
});

/** Makes a record fit to store. A barcode is kept exactly or its copy is left out. */
export function entryOf(
  { row, copies, problems }: Omit<Entry, 'title'>,
  details: Details,
  marc: string | null,
): Entry {
  const fit = (text: string | null, field: keyof BookFields) =>
    fitted(text, BookFields.properties[field], problems);
  const title = fit(details.title, 'title');
  if (!title) return refused(row, rowProblem('TITLE_MISSING'));
  const sound = copies.filter(({ barcode }) => {
    const fault = barcode && codeFault(barcode);
    if (fault) problems.push(fault);
    return !fault;
  });
  if (sound.length === 0 && copies.length > 0) return refused(row, ...problems);
  for (const copy of new Set(sound)) {
    copy.callNumber = fit(copy.callNumber, 'callNumber');
    copy.type = fit(copy.type, 'type');
    copy.location = fit(copy.location, 'location');
  }
  const columns = titleColumns({
    title,
    volume: fit(details.volume, 'volume'),
    author: fit(details.author, 'author'),
    isbn: fit(details.isbn, 'isbn'),
    publisher: fit(details.publisher, 'publisher'),
    year: details.year,
    language: fit(details.language, 'language'),
    subjects: fit(details.subjects, 'subjects'),
  });
  const original_script = fit(details.originalScript, 'subjects');
  return { row, title: Object.assign(columns, { original_script, marc }), copies: sound, problems };
}

/** Between several authors, subjects or original spellings. */
export const LIST_SEPARATOR = '; ';

export function yearIn(text: string) {
  const year =
    text.match(/^-?\d{1,4}(?=([.,]0+)?$)/) ?? text.match(/(?<!\d)(1\d|20)\d\d(?=(\d{4})?(?!\d))/);
  return Number(year?.[0]) || null;
}

const STATE_WORDS: [Copy['state'], RegExp][] = [
  ['lost', /^(lost|missing)\b|^(분실|소재불명)/i],
  ['damaged', /^damaged\b|^(파손|훼손)/i],
  ['withdrawn', /^(withdrawn|discard(ed)?|weeded)\b|^(폐기|제적)/i],
];

export const stateNamed = (text: string) =>
  (text && STATE_WORDS.find(([, words]) => words.test(text))?.[0]) || 'circulating';

/** Koha writes a code, or 0 for no. */
export const isSet = (flag: string) => !/^(0|n|no|false)?$/i.test(flag);
