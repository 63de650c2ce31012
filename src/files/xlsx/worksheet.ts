import { problem } from '../../errors/problem.ts';
import type { Row } from '../delimited.ts';
import { decode } from '../encoding.ts';
import { MAX_RECORD_BYTES, megabytes } from '../limits.ts';
import type { Batch, Source } from '../source.ts';
import { xmlParser } from '../xml.ts';
import { columnIndex, type Merges, mergeFiller, setCell } from './merged-cells.ts';
import { type NumberFormat, plainNumber } from './number-format.ts';

const unescaped = (_match: string, hex: string) => String.fromCharCode(Number.parseInt(hex, 16));

/** Joins the runs of a rich text, leaving out its pronunciation guides. */
export function textGatherer() {
  let gathered = '';
  let inGuide = false;
  return {
    open(name: string) {
      if (name === 'rPh') inGuide = true;
    },
    close(name: string, text: string) {
      if (name === 'rPh') inGuide = false;
      else if ((name === 't' || name === 'v') && !inGuide) gathered += text;
    },
    take() {
      const text = gathered.replace(/_x([\da-f]{4})_/gi, unescaped);
      gathered = '';
      return text;
    },
  };
}

/** Excel's last row. */
const MAX_ROW_NUMBER = 2 ** 20;

/** Rows keep their order, whatever number they claim. */
const rowAfter = (previous: Row, stated = ''): Row => ({
  number: Math.max(previous.number + 1, Math.min(Number.parseInt(stated, 10), MAX_ROW_NUMBER) || 0),
  cells: [],
});

/** A few bytes can name a long shared text, so the XML's own limits do not bound a row. */
function checkSize({ number, cells }: Row) {
  if (cells.reduce((sum, cell) => sum + cell.length, 0) <= MAX_RECORD_BYTES) return;
  throw problem('FILE_TOO_LARGE', 'row', { row: number, max: megabytes(MAX_RECORD_BYTES) });
}

export async function* readSheet(
  part: Source,
  { texts, formats, merges }: { texts: string[]; formats: NumberFormat[]; merges: Merges },
): AsyncGenerator<Batch<Row>> {
  const rows: Row[] = [];
  const gatherer = textGatherer();
  const fillMerged = mergeFiller(merges);
  let row: Row = { number: 0, cells: [] };
  let cell: Record<string, string> = {};
  let column = -1;
  const shown = (stored: string) => {
    const { t: type = 'n', s: style } = cell;
    if (type === 's') return (stored && texts[Number(stored)]) ?? '';
    if (type === 'n') return (formats[Number(style ?? 0)] ?? plainNumber)(stored);
    return type === 'e' ? '' : stored;
  };
  const parser = xmlParser({
    open(name, attributes) {
      if (name === 'c') {
        cell = attributes;
        column = cell.r ? columnIndex(cell.r) : column + 1;
      } else if (name === 'row') {
        row = rowAfter(row, attributes.r);
        column = -1;
      } else gatherer.open(name);
    },
    close(name, text) {
      if (name === 'c') setCell(row, column, shown(gatherer.take()));
      else if (name === 'row') {
        fillMerged(row);
        checkSize(row);
        rows.push(row);
      } else gatherer.close(name, text);
    },
  });
  for await (const { text, progress } of decode(part, 'utf-8')) {
    parser.write(text);
    yield { items: rows.splice(0), progress };
  }
  parser.end();
}
