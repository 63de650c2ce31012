import type { ErrorObject } from 'ajv';
import { invalidField, type Refusal } from '../../shared/errors/refusal.ts';

function fieldOf({ instancePath, params }: ErrorObject): string {
  const [, ...path] = instancePath.split('/');
  const child = params.missingProperty ?? params.additionalProperty;
  return (child === undefined ? path : [...path, child]).join('.') || 'body';
}

/** Ajv's complaint as a field and one of our rules. A schema may name its own, as `x-rule`. */
export function brokenRule(error: ErrorObject): Refusal {
  const { keyword, params, parentSchema: schema = {} } = error;
  const field = fieldOf(error);
  if (schema['x-rule']) return { code: 'VALIDATION_FAILED', field, rule: schema['x-rule'] };
  if (schema.format === 'date') return invalidField(field, 'date');
  if (schema.format === 'date-time') return invalidField(field, 'instant');
  switch (keyword) {
    case 'required':
      return invalidField(field, 'required');
    case 'additionalProperties':
      return invalidField(field, 'unknownField');
    case 'enum':
      return invalidField(field, 'oneOf', { choices: params.allowedValues.join(', ') });
    case 'type':
      if (params.type === 'integer') return invalidField(field, 'integer');
      if (params.type === 'number') return invalidField(field, 'number');
      return invalidField(field, 'type', { type: params.type });
    case 'pattern':
      if (params.pattern === '\\S') return invalidField(field, 'blank');
      return invalidField(field, 'pattern', { pattern: params.pattern });
    case 'minimum':
    case 'maximum':
      // An id's upper bound is no help to anyone.
      return schema.minimum !== undefined && schema.maximum < Number.MAX_SAFE_INTEGER
        ? invalidField(field, 'range', { min: schema.minimum, max: schema.maximum })
        : invalidField(field, keyword, { limit: params.limit });
    case 'minLength':
    case 'maxLength':
      return invalidField(field, keyword, { count: params.limit });
    case 'minItems':
    case 'minProperties':
      return invalidField(field, 'minItems', { limit: params.limit });
    case 'maxItems':
      return invalidField(field, 'maxItems', { limit: params.limit });
    default:
      return invalidField(field, 'invalid');
  }
}
