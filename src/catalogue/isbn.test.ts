import { expect, test } from 'vitest';
import { isbnStarts, toIsbn13 } from './isbn.ts';

test.for([
  '9780439023498',
  '978-0-439-02349-8',
  '0-439-02349-1',
  ' ISBN 0439023491 ',
  'ISBN-13: 978 0439023498',
  '９７８０４３９０２３４９８',
  '978043902349851299',
])('%s is one and the same ISBN', (text) => {
  expect(toIsbn13(text)).toBe('9780439023498');
});

test('the check digit of ten digits may be an X, in either case', () => {
  expect(['080442957X', '080442957x'].map(toIsbn13)).toEqual(['9780804429573', '9780804429573']);
});

test.for([
  ['a wrong check digit', '9780439023497'],
  ['a wrong check digit of ten', '0439023492'],
  ['sheet music', '9790260000438'],
  ['the barcode of other goods', '4006381333931'],
  ["a spreadsheet's notation", '9.78043902348e+12'],
  ['nothing', ''],
])('%s is not an ISBN', ([, text]) => {
  expect(toIsbn13(text)).toBeUndefined();
});

test('a half-typed ISBN of either length gives the start of its 13 digits', () => {
  expect(['978-04390', '04390', '0439', '9780439023498', 'emma'].map(isbnStarts)).toEqual([
    ['97804390'],
    ['97804390'],
    [],
    [],
    [],
  ]);
});
