import { Type } from '@sinclair/typebox';
import { expect, test } from 'vitest';
import { Day, Id, Instant, Nullable, OneOf, Text } from '../../shared/api/schemas.ts';
import { LARGEST_BODY } from './body-limits.ts';
import { assertJsonFits } from './parsed-size.ts';
import { assertStorable, validate } from './validation.ts';

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was refused.');
}

const refusalOf = (schema, value) =>
  thrownBy(() => validate(Type.Object({ it: schema }), { it: value }));

const Hour = Type.Integer({ minimum: 0, maximum: 23 });

test.each([
  [Id, undefined, 'required', 'This is required.'],
  [Id, '7', 'integer', 'Enter a whole number.'],
  [Id, 0, 'minimum', 'Enter a number of at least 1.'],
  [Nullable(Hour), 24, 'range', 'Enter a number from 0 to 23.'],
  [{ ...Hour, 'x-rule': 'hour' }, 24, 'hour', 'Enter an hour from 0 to 23.'],
  [Type.Number(), true, 'number', 'Enter a number.'],
  [Type.Boolean(), 1, 'type', 'This must be of type boolean.'],
  [Text(5), ' ', 'blank', 'This must not be blank.'],
  [Text(5), 'abcdef', 'maxLength', 'Enter at most 5 characters.'],
  [Type.String({ minLength: 1 }), '', 'minLength', 'Enter at least 1 character.'],
  [Type.Array(Id, { maxItems: 1 }), [1, 2], 'maxItems', 'Choose at most 1.'],
  [OneOf(['a', 'b']), 'c', 'oneOf', 'Choose one of a, b.'],
  [Day, '2027-02-29', 'date', 'Enter a date, such as 2027-03-01.'],
  [Day, '0000-01-01', 'date', 'Enter a date, such as 2027-03-01.'],
  [Instant, '2027-03-01', 'instant', 'Enter a time with its zone, such as 2027-03-01T09:00:00Z.'],
])(
  'case %#: a refusal names the field and the rule that it breaks',
  (schema, value, rule, text) => {
    expect(refusalOf(schema, value)).toMatchObject({
      refusal: { code: 'VALIDATION_FAILED', field: 'it', rule },
      message: `it: ${text}`,
    });
  },
);

test('a nested field is named by its path', () => {
  const strict = Type.Array(Type.Object({ id: Id }, { additionalProperties: false }));
  expect(refusalOf(strict, [{ id: 1 }, {}]).refusal.field).toBe('it.1.id');
  expect(refusalOf(strict, [{ id: 1, ib: 2 }]).refusal).toMatchObject({
    field: 'it.0.ib',
    rule: 'unknownField',
  });
});

test('text that a database would change, and endless nesting, are refused', () => {
  for (const name of ['a\0b', '\ud800']) {
    expect(thrownBy(() => assertStorable({ name })).refusal).toMatchObject({
      field: 'name',
      rule: 'notText',
    });
  }
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  expect(() => assertJsonFits(nested(32), LARGEST_BODY)).not.toThrow();
  expect(() => assertJsonFits(nested(33), LARGEST_BODY)).toThrow('The body nests deeper than 32.');
});
