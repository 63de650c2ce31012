import { expect, test } from 'vitest';
import { withFallback } from './fallback.ts';

const SOURCE = { tabs: { a: 'A', b: 'B' }, books_one: 'a book', books_other: 'books' };

test('a missing message is taken from the source, and choices keep their order', () => {
  const { tabs } = withFallback('fr', { tabs: { b: 'Bé' } }, SOURCE);
  expect(Object.entries(tabs)).toEqual([
    ['a', 'A'],
    ['b', 'Bé'],
  ]);
});

test('a language without a singular gets none from the source', () => {
  expect(withFallback('ko', { books_other: '책' }, SOURCE)).toEqual({
    tabs: SOURCE.tabs,
    books_other: '책',
  });
});

test('a missing plural form is the general form of the same language', () => {
  expect(
    withFallback('pl', { books_one: 'książka', books_other: 'książki' }, SOURCE),
  ).toMatchObject({ books_one: 'książka', books_few: 'książki', books_many: 'książki' });
  expect(withFallback('pl', {}, SOURCE)).toMatchObject({ books_one: 'a book', books_few: 'books' });
});
