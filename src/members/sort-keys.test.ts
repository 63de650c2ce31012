import { expect, test } from 'vitest';
import { inRollOrder, rollKey, sortKey } from './sort-keys.ts';

test('keys sort without case or accents, and numbers by their value', () => {
  const keys = [null, '2', '10', 'adam', 'Émile', 'Room 9', 'room 10', 'Zoe', '가온'].map(sortKey);
  expect(keys.toReversed().sort()).toEqual(keys);
  expect(sortKey('02')).toBe(sortKey(2));
});

test('a long name is cut between characters', () => {
  expect(sortKey('𠮷'.repeat(100))).toBe('𠮷'.repeat(60));
});

test('a grade comes whole before one that begins alike', () => {
  const keys = [rollKey('A', 'z'), rollKey('A 1', '1'), rollKey('AB', '1')];
  expect(keys.toReversed().sort()).toEqual(keys);
});

test('classes are ordered by grade and then by class, with those who have none first', () => {
  const classes = [
    [null, 'Owls'],
    ['2', null],
    ['2', '2'],
    ['2', '10'],
    ['10', '1'],
  ].map(([grade, group]) => ({ grade, group }));
  expect(inRollOrder(classes.toReversed())).toEqual(classes);
});
