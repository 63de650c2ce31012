import { expect, test } from 'vitest';
import { chooseIsbn } from './isbn-cells.ts';

test.each([
  [['9.78044E+12', '439023483'], '9780439023481', []],
  [['0439023484', '[0439023483]'], '9780439023481', []],
  [['9.78044E+12', 'A-17'], 'A-17', [{ code: 'ISBN_INVALID', value: 'A-17' }]],
  [['9.78044E+12'], null, [{ code: 'ISBN_ROUNDED', value: '9.78044E+12' }]],
  [['none', '-', '0'], null, []],
])('of the cells %j, the code is %s', (cells, code, expected) => {
  const problems = [];
  expect([chooseIsbn(cells, problems), problems]).toEqual([code, expected]);
});
