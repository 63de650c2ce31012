import { expect, test } from 'vitest';
import { couldBeMarc8, marc8Decoder } from './marc8.ts';

const decode = await marc8Decoder();

test.each([
  ['an accent before its letter', 'L\xe2egendes', 'Légendes'],
  ['two accents', 'Vi\xf2\xe3et', 'Việt'],
  ['an escape to Cyrillic and back', '\x1b(Nmir\x1b(B mir', 'МИР mir'],
  ['an escape that ends with its field', '\x1b(Nmir\x1emir', 'МИР\x1emir'],
  ['three bytes to a character', '\x1b$1!0!\x1b(B', '一'],
  ['a character reference', '&#x20A9; &#x001F;', '₩ &#x001F;'],
  ['the revised letters', '\xc7\xc8', 'ß€'],
  ['a byte without a meaning', 'a\xd9b', 'a\ufffdb'],
])('MARC-8 with %s becomes Unicode', (_, bytes, text) => {
  expect(decode(Buffer.from(bytes, 'latin1')).normalize()).toBe(text);
});

test('an accent with no letter after it is not MARC-8', () => {
  expect([['L\xe2egendes'], ['Un \xe9t\xe9 \xe0 Paris']].map(couldBeMarc8)).toEqual([true, false]);
});
