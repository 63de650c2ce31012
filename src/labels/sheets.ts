import type { LabelKind, Paper, Sheet, SheetId } from '../../shared/api/label-sheets.ts';

const BOOK: LabelKind[] = ['barcode', 'spine', 'qr'];

const INCH = 25.4;

type Row = [string, Paper, [number, number], [number, number, number], LabelKind[]];

/** The product, its paper, its columns and rows, and a label's width, height and gap. */
const SHEETS: Record<SheetId, Row> = {
  'a4-21': ['Avery L7160', 'A4', [3, 7], [63.5, 38.1, 2.54], [...BOOK, 'card']],
  'a4-24': ['Avery L7159', 'A4', [3, 8], [63.5, 33.9, 2.54], [...BOOK, 'card']],
  'a4-40': ['Avery L7654', 'A4', [4, 10], [45.7, 25.4, 2.6], BOOK],
  'a4-65': ['Avery L7651', 'A4', [5, 13], [38.1, 21.2, 2.54], BOOK],
  'a4-cards': ['Avery L7414', 'A4', [2, 5], [90, 52, 0], ['card']],
  'a4-id-cards': ['Plain card, to cut', 'A4', [2, 5], [85.6, 54, 0], ['card']],
  'letter-30': ['Avery 5160', 'Letter', [3, 10], [2.625 * INCH, INCH, INCH / 8], BOOK],
  'letter-80': ['Avery 5167', 'Letter', [4, 20], [1.75 * INCH, INCH / 2, 0.3 * INCH], ['barcode']],
  'letter-cards': ['Avery 5371', 'Letter', [2, 5], [3.5 * INCH, 2 * INCH, 0], ['card']],
};

/** All lengths here are millimetres. */
export const PAPERS = {
  A4: { width: 210, height: 297 },
  Letter: { width: 8.5 * INCH, height: 11 * INCH },
};

export function sheetById(id: SheetId): Sheet {
  const [name, paper, [columns, rows], lengths, suits] = SHEETS[id];
  const [width, height, gap] = lengths.map((length) => Number(length.toFixed(3))) as Row[3];
  return { id, name, paper, columns, rows, width, height, gap, suits };
}

/** The top left corner of a sheet's label, counted from 0 across and then down. */
export function cornerOf({ paper, columns, rows, width, height, gap }: Sheet, position: number) {
  const left = (PAPERS[paper].width - columns * (width + gap) + gap) / 2;
  const top = (PAPERS[paper].height - rows * height) / 2;
  return {
    x: left + (position % columns) * (width + gap),
    y: top + Math.floor(position / columns) * height,
  };
}
