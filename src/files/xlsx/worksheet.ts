import type { Row } from '../delimited.ts';
import { decode } from '../encoding.ts';
import { MAX_COLUMNS } from '../limits.ts';
import type { Batch, Source } from '../source.ts';
import { xmlParser } from '../xml.ts';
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

function columnIndex(address: string) {
  let column = 0;
  for (let i = 0; address.charCodeAt(i) >= 65; i++)
    column = column * 26 + address.charCodeAt(i) - 64;
  return column - 1;
}

export async function* readSheet(
  part: Source,
  texts: string[],
  formats: NumberFormat[],
): AsyncGenerator<Batch<Row>> {
  const rows: Row[] = [];
  const gatherer = textGatherer();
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
        row = {
          number: Math.max(row.number + 1, Number.parseInt(attributes.r ?? '', 10) % 2 ** 21 || 0),
          cells: [],
        };
        column = -1;
      } else gatherer.open(name);
    },
    close(name, text) {
      if (name === 'row') rows.push(row);
      if (name !== 'c') return gatherer.close(name, text);
      const value = shown(gatherer.take());
      if (value === '' || column < 0 || column >= MAX_COLUMNS) return;
      while (row.cells.length < column) row.cells.push('');
      row.cells[column] = value;
    },
  });
  for await (const { text, progress } of decode(part, 'utf-8')) {
    parser.write(text);
    yield { items: rows.splice(0), progress };
  }
  parser.end();
}
