import { type Static, Type } from '@sinclair/typebox';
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

export const SHEET_IDS = [
  'a4-21',
  'a4-24',
  'a4-40',
  'a4-65',
  'a4-cards',
  'a4-id-cards',
  'letter-30',
  'letter-80',
  'letter-cards',
] as const;

export type SheetId = (typeof SHEET_IDS)[number];
