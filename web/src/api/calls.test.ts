import { expect, test } from 'vitest';
import { addressOf, get, withQuery } from './calls.ts';

test('an address leaves out parameters without a value, and keeps commas', () => {
  expect(addressOf(get('/backup'))).toBe('/backup');
  expect(addressOf(get('/labels/cards', { ids: '1,2', grade: '', group: null, part: 2 }))).toBe(
    '/labels/cards?ids=1,2&grade=&part=2',
  );
});

test('added parameters replace those of the same name, and keep the others', () => {
  const list = get('/titles', { q: 'A & B', limit: 5 });
  expect(addressOf(withQuery(list, { limit: 25 }))).toBe('/titles?q=A+%26+B&limit=25');
});
