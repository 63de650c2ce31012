import { expect, test } from 'vitest';
import { anyOf, mergeWords, startingWith, wordsFor } from './words.ts';

test("words after a semicolon come behind every language's earlier words", () => {
  expect(mergeWords(['title, book title; name', '', 'Titel; Name, Buch'])).toEqual([
    'title',
    'book title',
    'Titel',
    'name',
    'Name',
    'Buch',
  ]);
});

test('the words of all languages are known at once', () => {
  expect(wordsFor('bookStates').lost).toEqual(expect.arrayContaining(['missing', '분실']));
});

test('a word is matched literally, but for its spaces, and no word matches nothing', () => {
  const pattern = new RegExp(`^${anyOf(['(a.b)', 'x y'])}$`, 'u');
  expect(['(a.b)', 'axb', 'x y', 'xy'].filter((text) => pattern.test(text))).toEqual([
    '(a.b)',
    'x y',
    'xy',
  ]);
  expect(new RegExp(anyOf([])).test('')).toBe(false);
});

test('only a script without case may add an ending to a word', () => {
  const pattern = startingWith(['lost', 'perdu', '분실']);
  const texts = ['LOST (paid)', '분실됨', 'Lostock', 'perdué', 'not lost'];
  expect(texts.filter((text) => pattern.test(text))).toEqual(['LOST (paid)', '분실됨']);
});
