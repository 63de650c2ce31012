import { CsvError, Parser } from 'csv-parse';
import { problem } from '../errors/problem.ts';
import { decode } from './encoding.ts';
import { MAX_COLUMNS, MAX_RECORD_BYTES, megabytes } from './limits.ts';
import type { Batch, Source } from './source.ts';

/** A row, numbered as a spreadsheet would show it. */
export interface Row {
  number: number;
  cells: string[];
}

/** The parser takes a space after the closing quotation mark for a sign that the marks are text. */
const unquoted = (cell: string) =>
  cell.startsWith('"') && cell.endsWith(' ') && cell.trimEnd().endsWith('"')
    ? cell.trimEnd().slice(1, -1)
    : cell;

function explain(error: Error, row: number) {
  return error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED'
    ? problem('FILE_DAMAGED', 'openQuote', { row })
    : problem('FILE_DAMAGED', 'endlessRow', { row, max: megabytes(MAX_RECORD_BYTES) });
}

export async function* readDelimited(
  source: Source,
  encoding: string,
  separator: string,
  usualWidth?: number,
): AsyncGenerator<Batch<Row>> {
  const parser = new Parser({
    delimiter: separator,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_quotes: true,
    relax_column_count: true,
    ltrim: true,
    from: usualWidth ? 2 : 1,
    max_record_size: MAX_RECORD_BYTES,
    // Whatever lies beyond stays in the last cell, where it counts towards the row's size.
    ignore_last_delimiters: MAX_COLUMNS,
  });
  // The error is read from `errored`, after the rows before it have been handed on.
  parser.on('error', () => {});
  // The parser is five times slower on rows that are not as wide as its first, as below a title.
  if (usualWidth) parser.write(`${separator.repeat(usualWidth - 1)}\n`);
  let number = 0;
  const take = () => {
    const rows: Row[] = [];
    for (let cells = parser.read(); cells; cells = parser.read())
      rows.push({ number: ++number, cells: cells.map(unquoted) });
    return rows;
  };
  for await (const { text, progress } of decode(source, encoding)) {
    parser.write(text);
    yield { items: take(), progress };
    if (parser.errored) throw explain(parser.errored, number + 1);
  }
  await new Promise((resolve) => parser.end(resolve));
  yield { items: take(), progress: 1 };
  if (parser.errored) throw explain(parser.errored, number + 1);
}
