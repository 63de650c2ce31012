import type { Static, TSchema } from '@sinclair/typebox';
import { Ajv, type ErrorObject } from 'ajv';
import type { FastifySchemaCompiler } from 'fastify';
import { invalid, Problem } from '../errors/problem.ts';
import { brokenRule } from './broken-rule.ts';
import { FORMATS } from './formats.ts';

const options = {
  formats: FORMATS,
  // A schema may name the message for whatever is wrong with its value.
  keywords: ['x-rule'],
  verbose: true,
  useDefaults: true,
  validateSchema: false,
  meta: false,
};
const exact = new Ajv(options);
/** Only for what arrives as text: the path and the query. */
const coercing = new Ajv({ ...options, coerceTypes: 'array' });

/** The value, or a refusal that names the field at fault. Ajv keeps what it has compiled. */
export function validate<T extends TSchema>(schema: T, value: unknown, ajv = exact): Static<T> {
  const isValid = ajv.compile(schema);
  if (isValid(value)) return value as Static<T>;
  throw new Problem(brokenRule(isValid.errors?.[0] as ErrorObject));
}

/** Compiles on first use, so that start-up does not grow with the number of routes. */
export const validatorCompiler: FastifySchemaCompiler<TSchema> = ({ schema, httpPart }) => {
  const ajv = httpPart === 'body' ? exact : coercing;
  // A body that was left out is judged as an empty one, so that the missing field is named.
  return (value) => ({ value: validate(schema, value ?? {}, ajv) });
};

/** Refuses what no schema can: text that a database would reject or change. */
export function assertStorable(value: unknown, field = 'body'): void {
  if (typeof value === 'string') {
    if (/[\0\p{Surrogate}]/u.test(value)) throw invalid(field, 'notText');
  } else if (typeof value === 'object' && value !== null && !(value instanceof Uint8Array)) {
    for (const [name, member] of Object.entries(value)) assertStorable(member, name);
  }
}
