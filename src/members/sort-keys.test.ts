import { expect, test } from 'vitest';
import { inRollOrder, rollKey, rollKeysOf, sortKey } from './sort-keys.ts';

test('keys sort without case or accents, and numbers by their value', () => {
  const keys = [null, '2', '10', 'adam', 'Émile', 'Room 9', 'room 10', 'Zoe', '가온'].map(sortKey);
  expect(keys.toReversed().sort()).toEqual(keys);
  expect(sortKey('02')).toBe(sortKey(2));
});

test('a long name is cut between characters', () => {
  expect(sortKey('𠮷'.repeat(100))).toBe('𠮷'.repeat(60));
});

test("a grade's range holds its own members, and not those of a grade that begins alike", () => {
  const [first, beyond] = rollKeysOf('A');
  const isWithin = (grade) => rollKey(grade, '1') >= first && rollKey(grade, '1') < beyond;
  expect(['A', 'a', 'AB', 'A 1', null].filter(isWithin)).toEqual(['A', 'a']);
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
