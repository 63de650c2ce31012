import { printable } from '../files/printable.ts';
import type { Cell } from '../files/write-csv.ts';

const toCell = (value: Cell = null) => (typeof value === 'string' ? printable(value) : value);

/** The headings, and then each page of rows. An import recognises the headings that it can use. */
export async function* inColumns<Row>(
  pages: AsyncIterable<Row[]>,
  columns: Record<string, (row: NoInfer<Row>) => Cell | undefined>,
) {
  const values = Object.values(columns);
  yield [Object.keys(columns)];
  for await (const rows of pages)
    yield rows.map((row) => values.map((value) => toCell(value(row))));
}
