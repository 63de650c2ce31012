import { type TSchema, Type } from '@sinclair/typebox';
import { Nullable } from './schemas.ts';

export const DEFAULT_LIMIT = 50;

/** Spread into a list's query schema. */
export const PAGING = {
  cursor: Type.Optional(Type.String({ maxLength: 8000, description: '`next` of the page before' })),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000, default: DEFAULT_LIMIT })),
};

export const PageOf = <T extends TSchema>(item: T) =>
  Type.Object({ items: Type.Array(item), next: Nullable(Type.String()) });
