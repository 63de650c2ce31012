import { expect, test } from 'vitest';
import { numberFormat, plainNumber } from './number-format.ts';

test.each([
  ['000.0##', 5.13, '005.13'],
  ['0.00', 813.7, '813.70'],
  ['"EM-"0000', 12, 'EM-0012'],
  ['000000_ ', 12, '000012'],
  ['0000;@', 12, '0012'],
  ['000\\-000', 12, '000-012'],
  ['"B"General', 12, 'B12'],
  ['0', 813.7, '813.7'],
  ['#,##0', 1234567, '1234567'],
  ['0.00E+00', 9780439023481, '9780439023481'],
  ['no such format', 12, '12'],
])('a number formatted as %s keeps its digits and what the format adds', (code, number, text) => {
  expect(numberFormat(code, false)(String(number))).toBe(text);
});

test.each([
  ['813.79999999999984', '813.8'],
  ['9.780439023481E12', '9780439023481'],
  ['1234567890123450', '1.23456789012345e+15'],
])('the stored number %s stands for %s', (stored, text) => {
  expect(plainNumber(stored)).toBe(text);
});
