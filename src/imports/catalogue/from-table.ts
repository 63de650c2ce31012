import { type RowProblem, rowProblem } from '../../../shared/api/import-problems.ts';
import { chooseIsbn } from '../../bibliographic/isbn-cells.ts';
import { type Copy, isSet, LIST_SEPARATOR, stateNamed, yearIn } from '../../bibliographic/title.ts';
import { MAX_COPIES } from '../../files/limits.ts';
import { isRounded } from '../../files/tables/cells.ts';
import type { TableRow } from '../../files/tables/row.ts';
import { wholeNumber } from '../reading/values.ts';
import { type Entry, entryOf, refused } from './entry.ts';
import type { CatalogueField } from './vocabulary.ts';

type Row = TableRow<CatalogueField>;

/** SLiMS writes a list as `<a><b>`. */
const bracketed = (cell: string) =>
  cell.startsWith('<') && cell.endsWith('>') ? cell.slice(1, -1).split(/> ?</) : undefined;

const partsOf = (parts: string[]) => parts.map((part) => part.trim()).filter(Boolean);

const listed = (cells: string[]) =>
  partsOf(cells.flatMap((cell) => bracketed(cell) ?? cell)).join(LIST_SEPARATOR) || null;

/** A row that counts one copy has one barcode, whatever signs are in it. */
export function barcodesOf(row: Row) {
  const cell = row.get('barcode');
  if (!cell) return [];
  if (!/[<,;|]/.test(cell) || isRounded(cell) || row.get('copies') === '1') return [cell];
  return partsOf(bracketed(cell) ?? cell.split(/[,;|]/));
}

function stateOf(row: Row) {
  if (isSet(row.get('withdrawn'))) return 'withdrawn';
  return isSet(row.get('lost')) ? 'lost' : stateNamed(row.get('state'));
}

function copiesOf(row: Row, problems: RowProblem[]): Copy[] | undefined {
  const copy: Copy = {
    barcode: null,
    callNumber: row.get('callNumber') || null,
    type: row.get('type') || null,
    location: row.get('location') || null,
    state: stateOf(row),
  };
  const stated = row.get('copies');
  const count = stated ? wholeNumber(stated) : 1;
  const barcodes = barcodesOf(row);
  if (barcodes.length === 0) {
    return count !== undefined && count <= MAX_COPIES ? Array(count).fill(copy) : undefined;
  }
  if (count && count > barcodes.length) problems.push(rowProblem('COPIES_UNLISTED', stated));
  return barcodes.map((barcode) => ({ ...copy, barcode }));
}

export function entryFromRow(row: Row): Entry {
  if (row.fault) return refused(row.number, rowProblem(row.fault));
  const problems: RowProblem[] = [];
  const copies = copiesOf(row, problems);
  if (!copies) return refused(row.number, rowProblem('COPIES_INVALID', row.get('copies')));
  const [title, subtitle] = [row.get('title'), row.get('subtitle')];
  const details = {
    title: title && subtitle ? `${title} : ${subtitle}` : title,
    volume: row.get('volume') || null,
    author: listed(row.all('author')),
    isbn: chooseIsbn(row.all('isbn'), problems) ?? (row.get('otherCode') || null),
    publisher: row.get('publisher') || null,
    year: row.all('year').map(yearIn).find(Boolean) ?? null,
    language: row.get('language') || null,
    subjects: listed(row.all('subjects')),
    originalScript: row.get('originalScript') || null,
  };
  return entryOf({ row: row.number, copies, problems }, details, null);
}
