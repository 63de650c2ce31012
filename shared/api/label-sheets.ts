import type { Static } from '@sinclair/typebox';
import { Type } from '@sinclair/typebox';
import { OneOf } from './schemas.ts';

export const Paper = OneOf(['A4', 'Letter']);

export type Paper = Static<typeof Paper>;

export const Sheet = Type.Object({
  id: Type.String(),
  name: Type.String(),
  paper: Paper,
  columns: Type.Integer(),
  rows: Type.Integer(),
  width: Type.Number({ description: 'Of one label, in millimetres' }),
  height: Type.Number(),
  gap: Type.Number({ description: 'Between columns. Rows touch, and the whole is centred' }),
  suits: Type.Array(OneOf(['barcode', 'spine', 'qr', 'card'])),
});

export type Sheet = Static<typeof Sheet>;

export type LabelKind = Sheet['suits'][number];

const BOOK: LabelKind[] = ['barcode', 'spine', 'qr'];

export const INCH = 25.4;

export type Row = [string, Paper, [number, number], [number, number, number], LabelKind[]];

/** The product, its paper, its columns and rows, and a label's width, height and gap. */
export const TABLE = {
  'a4-21': ['Avery L7160', 'A4', [3, 7], [63.5, 38.1, 2.54], [...BOOK, 'card']],
  'a4-24': ['Avery L7159', 'A4', [3, 8], [63.5, 33.9, 2.54], [...BOOK, 'card']],
  'a4-40': ['Avery L7654', 'A4', [4, 10], [45.7, 25.4, 2.6], BOOK],
  'a4-65': ['Avery L7651', 'A4', [5, 13], [38.1, 21.2, 2.54], BOOK],
  'a4-cards': ['Avery L7414', 'A4', [2, 5], [90, 52, 0], ['card']],
  'a4-id-cards': ['Plain card, to cut', 'A4', [2, 5], [85.6, 54, 0], ['card']],
  'letter-30': ['Avery 5160', 'Letter', [3, 10], [2.625 * INCH, INCH, INCH / 8], BOOK],
  'letter-80': ['Avery 5167', 'Letter', [4, 20], [1.75 * INCH, INCH / 2, 0.3 * INCH], ['barcode']],
  'letter-cards': ['Avery 5371', 'Letter', [2, 5], [3.5 * INCH, 2 * INCH, 0], ['card']],
} satisfies Record<string, Row>;

export type SheetId = keyof typeof TABLE;

export const SHEET_IDS = Object.keys(TABLE) as SheetId[];
