import type { ImportOptions } from '../../../shared/api/imports.ts';
import type { Row } from '../delimited.ts';
import type { Batch, Source } from '../source.ts';
import { readCell } from './cells.ts';
import { corrected } from './corrections.ts';
import { headingReader, missingFields, type Vocabulary } from './headings.ts';
import { findLayout, isEmpty, usualWidth } from './layout.ts';
import { TableRow } from './row.ts';

const EXAMPLES = 5;
const SHOWN_LENGTH = 200;

/** Notes beside a table have no heading, yet disturb no cell: there, rows may be of any width. */
function widthOf(header: string[], fields: (string | null)[], body: Row[]) {
  const usesMore = fields.slice(header.length).some(Boolean);
  const someFit = body.some(({ cells }) => cells.length <= header.length);
  return header.length > 0 && !usesMore && someFit ? header.length : Infinity;
}

/** Opens a CSV file or a workbook as a list of the vocabulary's kind. */
export async function openTable<Field extends string>(
  source: Source,
  format: 'csv' | 'xlsx',
  vocabulary: Vocabulary<Field>,
  options: ImportOptions,
) {
  const found = await findLayout(source, format, vocabulary, options);
  const { rows, ...how } = found.view;
  const headerRow = found.header?.number ?? 0;
  const header = found.header?.cells.map(readCell) ?? [];
  const body = found.top.filter(({ number }) => number > headerRow);
  const length = Math.max(header.length, ...body.map(({ cells }) => cells.length));
  const headings = Array.from({ length }, (_, index) => header[index] ?? '');
  const fields = corrected(found.columns, headings, vocabulary, options.columns ?? {});
  const ranks = headings.map(headingReader(vocabulary).rank);
  const byTrust = [...fields.keys()].sort((a, b) => (ranks[a] ?? 0) - (ranks[b] ?? 0));
  const shape = {
    places: new Map(fields.map((field) => [field, byTrust.filter((at) => fields[at] === field)])),
    numbered: vocabulary.numbered,
    width: widthOf(header, fields, body),
    separator: how.separator,
  };
  const repeatsHeader = ({ cells }: Row) =>
    header.length > 1 && header.every((heading, index) => readCell(cells[index] ?? '') === heading);
  // In a header of two rows, the headings that span both stand on both.
  const endsHeader = ({ number, cells }: Row) =>
    number === headerRow + 1 &&
    header.filter((heading, index) => heading && readCell(cells[index] ?? '') === heading).length >
      1;
  const isRecord = (row: Row) =>
    row.number > headerRow && !isEmpty(row) && !repeatsHeader(row) && !endsHeader(row);
  const examples = body.slice(0, EXAMPLES);
  const columns = headings.map((heading, index) => ({
    heading: heading.slice(0, SHOWN_LENGTH),
    field: fields[index] ?? null,
    examples: examples.map(({ cells }) => readCell(cells[index] ?? '').slice(0, SHOWN_LENGTH)),
  }));

  return {
    layout: { format, ...how, sheets: found.sheets, headerRow, columns },
    missing: missingFields(vocabulary, fields),
    rivalSheets: found.rivalSheets,
    encodingChoices: found.encodingChoices,
    async *rows(): AsyncGenerator<Batch<TableRow<Field>>> {
      for await (const { items, progress } of rows(usualWidth(body))) {
        yield { items: items.filter(isRecord).map((row) => new TableRow(row, shape)), progress };
      }
    },
  };
}
