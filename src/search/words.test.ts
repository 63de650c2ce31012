import { expect, test } from 'vitest';
import { compact, fold, indexedWords, queryWords } from './words.ts';

test.for([
  ['LÉGENDES', 'legendes'],
  ['Straße Łódź', 'strasse lodz'],
  ['ｌｅｇｅｎ', 'legen'],
  ['Οδύσσειας', 'οδυσσειασ'],
  ['ﾉﾙｳｪｲ', 'のるうぇい'],
  ['L’étranger', "l'etranger"],
  ['20,000 or 1,5', '20000 or 1,5'],
  ['소년'.normalize('NFD'), '소년'],
  ['がけ', 'がけ'],
  ['गोदान', 'गोदान'],
])('%s folds to %s', ([text, folded]) => {
  expect(fold(text)).toBe(folded);
});

test('compact text has only letters and digits', () => {
  expect(compact('Spider-Man, vol. 2!')).toBe('spidermanvol2');
});

test.for([
  ['Spider-Man', ['spider', 'spiderman', 'man']],
  ['J. R. Tolkien', ['j', 'jr', 'r', 'tolkien']],
  ['Pride & Prejudice', ['and', 'pride', 'prejudice']],
  ['813.7 x', ['813.7', 'x']],
  ['한 강', ['한', '강', '한강']],
])('%s is indexed under %j', ([text, words]) => {
  expect(indexedWords(text)).toEqual({ words, joints: [] });
});

test('an unspaced script is indexed in pairs, and those across a gap are kept apart', () => {
  expect(indexedWords('소년이 온다')).toEqual({
    words: ['소년', '년이', '이', '온다', '다'],
    joints: ['이온'],
  });
});

test('only a query of several pairs may match across a gap', () => {
  expect(queryWords('이온')).toEqual([{ word: '이온', mayBeJoint: false }]);
  expect(queryWords('이온다')).toEqual([
    { word: '이온', mayBeJoint: true },
    { word: '온다', mayBeJoint: true },
  ]);
});

test('a Korean syllable that is still being typed is ignored', () => {
  expect(queryWords('소년ㅇ')).toEqual(queryWords('소년'));
});

test('a very long word is cut alike in the index and in a query', () => {
  expect(indexedWords('x'.repeat(50)).words).toEqual(['x'.repeat(40)]);
  expect(queryWords('x'.repeat(45))[0].word).toBe('x'.repeat(40));
});
