import type { Row, Sheet, SheetId } from '../../shared/api/label-sheets.ts';
import { INCH, TABLE } from '../../shared/api/label-sheets.ts';

/** All lengths here are millimetres. */
export const PAPERS = {
  A4: { width: 210, height: 297 },
  Letter: { width: 8.5 * INCH, height: 11 * INCH },
};

export function sheetById(id: SheetId): Sheet {
  const [name, paper, [columns, rows], lengths, suits] = TABLE[id] as Row;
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
