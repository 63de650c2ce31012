import { expect, test } from 'vitest';
import { isRounded, readCell } from './cells.ts';

test.each([
  [' Emma\u00a0 \n Bovary\u200b', 'Emma Bovary'],
  ['E\u0301mile', 'Émile'],
  ['="0012"', '0012'],
  ['=1+1', '=1+1'],
  ["'=1+1", '=1+1'],
  ["'0012", '0012'],
  ["'Tis the season", "'Tis the season"],
])('the cell %j reads as %j', (cell, text) => {
  expect(readCell(cell)).toBe(text);
});

test('a number with an exponent is rounded, and a code with an E is not', () => {
  const cells = ['9.78044E+12', '9,78044e+12', '1E+13', '1E5', '12E34'];
  expect(cells.filter(isRounded)).toEqual(cells.slice(0, 3));
});
