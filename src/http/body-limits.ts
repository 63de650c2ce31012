import type { TSchema } from '@sinclair/typebox';
import type { Route } from '../../shared/api/route.ts';
import { ROUTES } from '../../shared/api/routes.ts';

/** Bytes alone do not bound memory: three of them spell an object, which takes twenty times that. */
export interface BodySize {
  bytes: number;
  values: number;
  /** Those of the values that are objects or arrays. */
  containers: number;
}

/** For a schema that sets no bound. The longest title fits, and so does every id of a roster. */
export const LARGEST_BODY: BodySize = { bytes: 2 * 2 ** 20, values: 250_000, containers: 10_000 };
/** For fields that are ignored, and so that a value somewhat too long is refused by its name. */
const SPARE: BodySize = { bytes: 16 * 1024, values: 200, containers: 50 };

/** The longest spelling of one character: `\ud83d\ude00` in JSON, `%F0%9F%98%80` in a form. */
const CHARACTER_BYTES = 12;
/** Of a word from a list, or of a date. */
const WORD_LENGTH = 40;
/** Room for a number's digits, punctuation and indentation. */
const VALUE: BodySize = { bytes: 64, values: 1, containers: 0 };
const CONTAINER: BodySize = { ...VALUE, containers: 1 };

const each = (measure: (unit: keyof BodySize) => number): BodySize => ({
  bytes: measure('bytes'),
  values: measure('values'),
  containers: measure('containers'),
});

const sum = (...sizes: BodySize[]) =>
  each((unit) => sizes.reduce((total, size) => total + size[unit], 0));
const times = (count: number, size: BodySize) => each((unit) => size[unit] && count * size[unit]);
const text = (length: number) => ({ bytes: length * CHARACTER_BYTES, values: 0, containers: 0 });

/** The most that a valid value can take. It is infinite where the schema sets no bound. */
export function sizeOf(schema: TSchema | undefined): BodySize {
  if (schema?.anyOf) {
    const choices: BodySize[] = schema.anyOf.map(sizeOf);
    return each((unit) => Math.max(...choices.map((size) => size[unit])));
  }
  if (schema?.allOf) return sum(...schema.allOf.map(sizeOf));
  switch (schema?.type) {
    case 'string': {
      const isWord = schema.enum || schema.const || schema.format?.startsWith('date');
      return sum(VALUE, text(schema.maxLength ?? (isWord ? WORD_LENGTH : Infinity)));
    }
    case 'array':
      return sum(CONTAINER, times(schema.maxItems ?? Infinity, sizeOf(schema.items)));
    case 'object': {
      const named = Object.entries<TSchema>(schema.properties ?? {});
      const unnamed = Object.values<TSchema>(schema.patternProperties ?? {});
      return sum(
        CONTAINER,
        ...named.map(([name, field]) => sum(text(name.length), sizeOf(field))),
        ...unnamed.map((field) => times(schema.maxProperties ?? Infinity, sizeOf(field))),
      );
    }
    default:
      return VALUE;
  }
}

const DECLARED: Record<string, Route | undefined> = ROUTES;

/** What may be written to an address, and whatever else `GET` shows there. */
function resourceSize(url: string) {
  const written = DECLARED[`PUT ${url}`];
  const shown = (DECLARED[`GET ${url}`] ?? written)?.responses[200];
  return sum(sizeOf(written?.body), shown && 'type' in shown ? sizeOf(shown) : VALUE);
}

function neededBy(method: string, url: string, body: TSchema | undefined) {
  if (method === 'PUT') return resourceSize(url);
  // A patch may test each value before it replaces it.
  return method === 'PATCH' ? sum(sizeOf(body), times(2, resourceSize(url))) : sizeOf(body);
}

/** A route's limits follow from its declaration, so that every valid body is within them. */
export function bodyLimitsOf(method: string, url: string, { body, uploadBytes }: Route): BodySize {
  if (uploadBytes !== undefined) return { ...SPARE, bytes: uploadBytes };
  const wanted = sum(neededBy(method, url, body), SPARE);
  return each((unit) => Math.min(wanted[unit], LARGEST_BODY[unit]));
}
