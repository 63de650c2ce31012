import { BookFields } from '../../../shared/api/books.ts';
import { OriginalScript } from '../../../shared/api/catalogue-fields.ts';
import { type RowProblem, rowProblem } from '../../../shared/api/import-problems.ts';
import type { Copy, Details } from '../../bibliographic/title.ts';
import { type TitleRow, titleColumns } from '../../catalogue/titles.ts';
import { codeFault, fitted } from '../reading/values.ts';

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
  const original_script = fitted(details.originalScript, OriginalScript, problems);
  return { row, title: Object.assign(columns, { original_script, marc }), copies: sound, problems };
}
