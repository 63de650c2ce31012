import { expect, test } from 'vitest';
import { cardOrBook } from './card-or-book.ts';

test.for([
  ['12', '12', '0012', 'return', true, 'card'],
  ['0012', '12', '0012', 'lend', false, 'book'],
  ['ab1', 'AB1', '0AB1', 'lend', true, 'card'],
  ['12', '12', '12', 'return', false, 'book'],
  ['12', '12', '12', 'lend', false, 'card'],
  ['12', '12', '12', 'lend', true, 'either'],
  ['012', '12', '0012', 'lend', true, 'either'],
])('%s, with card %s and barcode %s, in %s mode (serving: %s) is %s', (row) => {
  const [code, card, barcode, mode, isServing, meaning] = row;
  expect(cardOrBook(code, { card, barcode }, { mode, isServing })).toBe(meaning);
});
