import { expect, test } from 'vitest';
import { codeFault, wholeNumber } from './values.ts';

test.each([
  ['3', 3],
  ['3.0', 3],
  ['1,000', 1000],
  ['３권', 3],
  ['2 copies', 2],
  ['2.5', undefined],
  ['-1', undefined],
  ['many', undefined],
])('%s counts %s', (text, count) => {
  expect(wholeNumber(text)).toBe(count);
});

test('a code is refused where it cannot be kept exactly', () => {
  const codes = ['0012', '1.2E+13', 'A\ufffd', '9'.repeat(65)];
  expect(codes.map((code) => codeFault(code)?.code)).toEqual([
    undefined,
    'NUMBER_ROUNDED',
    'TEXT_GARBLED',
    'VALUE_TOO_LONG',
  ]);
});
