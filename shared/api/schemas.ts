import { type TSchema, Type } from '@sinclair/typebox';

export const Id = Type.Integer({ minimum: 1, maximum: Number.MAX_SAFE_INTEGER });
export const ById = Type.Object({ id: Id });

export const Instant = Type.String({ format: 'date-time' });
/** PostgreSQL has no year 0. */
export const Day = Type.String({ format: 'date', pattern: '^(?!0000)' });

/** Text with something in it besides spaces. */
export const Text = (maxLength: number) => Type.String({ pattern: '\\S', maxLength });

/** Null comes second, so that a wrong value is explained by what it should have been. */
export const Nullable = <T extends TSchema>(schema: T) => Type.Union([schema, Type.Null()]);

/** A setting that is null until it is set. */
export const NullByDefault = <T extends TSchema>(schema: T, description: string) =>
  Type.Union([schema, Type.Null()], { default: null, description });

export const MaybeText = Nullable(Type.String());

/** May be left out, null or blank, which all mean the same: see `textOrNull`. */
export const OptionalText = (maxLength: number) =>
  Type.Optional(Nullable(Type.String({ maxLength })));

export const textOrNull = (text: string | null | undefined) => text?.trim().normalize() || null;

export const OneOf = <const Word extends string>(words: readonly Word[]) =>
  Type.Unsafe<Word>({ type: 'string', enum: words });

export const Created = Type.Object(
  { id: Id },
  { description: 'The id alone; with `Prefer: return=representation`, the whole resource.' },
);

/** A barcode or a card. */
export const Code = Text(64);

/** Bounded, so that days can be added to it and both databases can store it. */
export const NearDay = Type.String({ format: 'date', pattern: '^(19|2[0-9])' });

/** A day that a query may ask about. */
export const ReportDay = Type.Optional({ ...Day, pattern: '^(19|20|21)' });

export const CSV_TYPE = 'text/csv; charset=utf-8';

export const MAX_ADDRESS_LENGTH = 320;
