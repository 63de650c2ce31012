import { type Static, Type } from '@sinclair/typebox';
import { MaybeText, Nullable, OptionalText, Text } from './schemas.ts';

export const BOOK_STATUSES = [
  'available',
  'on-loan',
  'on-hold-shelf',
  'lost',
  'withdrawn',
] as const;

/** Spread into whatever names a title. */
export const TITLE_NAME = { title: Type.String(), volume: MaybeText, author: MaybeText };

export const FilterValue = Type.Optional(Type.String({ maxLength: 200 }));

export const TitleFields = Type.Object({
  title: Text(2000),
  volume: OptionalText(200),
  author: OptionalText(2000),
  isbn: OptionalText(200),
  publisher: OptionalText(1000),
  year: Type.Optional(Nullable(Type.Integer({ minimum: -9999, maximum: 9999 }))),
  language: OptionalText(100),
  subjects: OptionalText(10_000),
});

export type TitleFields = Static<typeof TitleFields>;

export const OriginalScript = OptionalText(100_000);

export const CopyFields = Type.Object({
  barcode: OptionalText(64),
  callNumber: OptionalText(200),
  type: OptionalText(100),
  location: OptionalText(200),
});

export type CopyFields = Static<typeof CopyFields>;

/** A class set, with room to spare. */
export const MAX_COPIES = 500;
