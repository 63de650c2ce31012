import { expect, test } from 'vitest';
import { isSet, stateNamed, yearIn } from './title.ts';

test.each([
  ['1999', 1999],
  ['-750.0', -750],
  ['c1966.', 1966],
  ['2009년', 2009],
  ['20080914', 2008],
  ['n.d.', null],
  ['0', null],
])('the year in %s is %s', (text, year) => {
  expect(yearIn(text)).toBe(year);
});

test.each([
  ['Lost and paid', 'lost'],
  ['분실도서', 'lost'],
  ['DAMAGED', 'damaged'],
  ['Discarded', 'withdrawn'],
  ['폐기', 'withdrawn'],
  ['Not lost', 'circulating'],
  ['', 'circulating'],
])('a book marked "%s" is %s', (text, state) => {
  expect(stateNamed(text)).toBe(state);
});

test('any code but a no sets a flag', () => {
  expect(['', '0', 'No', 'false', '1', '4', 'yes'].filter(isSet)).toEqual(['1', '4', 'yes']);
});
