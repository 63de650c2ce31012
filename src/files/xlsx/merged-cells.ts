import { problem } from '../../errors/problem.ts';
import type { Row } from '../delimited.ts';
import { decode } from '../encoding.ts';
import { MAX_COLUMNS, MAX_MERGES } from '../limits.ts';
import type { Source } from '../source.ts';

const MERGED = /<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)["']/g;
/** Longer than any text that `MERGED` matches. */
const OVERLAP = 80;

/** Cells that span several rows: by their first row and their column, their last row. */
export type Merges = Map<number, Map<number, number>>;

/** From 0, for an address such as `C7`. */
export function columnIndex(address: string) {
  let column = 0;
  for (let i = 0; address.charCodeAt(i) >= 65; i++)
    column = column * 26 + address.charCodeAt(i) - 64;
  return column - 1;
}

/** A sheet lists them after its last row. Searching for them costs far less than parsing it twice. */
export async function findMerges(sheet: Source): Promise<Merges> {
  const merges: Merges = new Map();
  let text = '';
  let count = 0;
  for await (const piece of decode(sheet, 'utf-8')) {
    text = text.slice(-OVERLAP) + piece.text;
    for (const [, letters = '', top, bottom] of text.matchAll(MERGED)) {
      const [column, first, last] = [columnIndex(letters), Number(top), Number(bottom)];
      if (last <= first || column >= MAX_COLUMNS) continue;
      if (++count > MAX_MERGES) {
        throw problem('FILE_TOO_LARGE', 'mergedCells', { max: MAX_MERGES });
      }
      merges.set(first, (merges.get(first) ?? new Map()).set(column, last));
    }
  }
  return merges;
}

/** What it gives takes a sheet's rows in order, and repeats a merged cell on each that it spans. */
export function mergeFiller(merges: Merges) {
  const open = new Map<number, { value: string; last: number }>();
  return (row: Row) => {
    if (row.cells.length === 0) return;
    for (const [column, { value, last }] of open) {
      if (row.number > last) open.delete(column);
      else setCell(row, column, value);
    }
    for (const [column, last] of merges.get(row.number) ?? []) {
      open.set(column, { value: row.cells[column] ?? '', last });
    }
  };
}

export function setCell({ cells }: Row, column: number, value: string) {
  if (value === '' || column < 0 || column >= MAX_COLUMNS) return;
  while (cells.length < column) cells.push('');
  cells[column] = value;
}
