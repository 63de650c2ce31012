import { expect, test } from 'vitest';
import { CompactCounts } from './compact-counts.ts';

test('compact counts tell 300,000 similar barcodes apart', () => {
  const counts = new CompactCounts();
  const numbers = [...Array(300_000).keys()];
  for (const number of numbers) counts.set(`EM${number}`, number);
  expect(
    numbers.filter((n) => counts.get(`EM${n}`) !== n || counts.get(`EN${n}`) !== undefined),
  ).toEqual([]);
});
