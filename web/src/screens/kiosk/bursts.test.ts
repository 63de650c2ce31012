import { expect, test } from 'vitest';
import { addKey, isScanned } from './bursts.ts';

const typed = (text, gapMs, from = 0, before = undefined) =>
  [...text].reduce((burst, key, index) => addKey(burst, key, from + index * gapMs), before);

test('a scanner is told from a fast typist by its speed', () => {
  expect(isScanned(typed('M000012', 10), 70)).toBe(true);
  expect(isScanned(typed('M000012', 70), 490)).toBe(false);
});

test('a scan leaves out what was typed before it, and the Shift key', () => {
  expect(typed(['Shift', 'M', '1'], 5, 2000, typed('adm', 150)).text).toBe('M1');
});

test('one last key and a quick Enter are not a scan', () => {
  expect(isScanned(typed('x', 0), 20)).toBe(false);
});
