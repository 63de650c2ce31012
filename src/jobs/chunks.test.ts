import { expect, test } from 'vitest';
import { inChunks, paced, repeatWhile } from './chunks.ts';

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

test('a list comes in chunks, and an empty one in none', async () => {
  expect(await all(inChunks([1, 2, 3, 4, 5], 2))).toEqual([[1, 2], [3, 4], [5]]);
  expect(await all(inChunks([], 2))).toEqual([]);
});

test('a query is asked for what follows its last row until it finds none', async () => {
  const next = async (last = 0) => [1, 2, 3, 4].filter((id) => id > last).slice(0, 3);
  expect(await all(inChunks(next, 2))).toEqual([[1, 2], [3], [4]]);
});

test('other work gets a turn between two items', async () => {
  const order = [];
  for await (const item of paced([1, 2])) {
    order.push(item);
    setImmediate(() => order.push('other'));
  }
  expect(order).toEqual([1, 'other', 2, 'other']);
});

test('a stop ends the work after the chunk in hand', async () => {
  const stop = new AbortController();
  const seen = [];
  for await (const chunk of inChunks([1, 2, 3], 2, stop.signal)) stop.abort(seen.push(chunk));
  expect(seen).toEqual([[1, 2]]);
  expect(await all(paced([1], stop.signal))).toEqual([]);
});

test('a step is repeated until it is done or stopped', async () => {
  let steps = 0;
  await repeatWhile(async () => ++steps < 3);
  await repeatWhile(async () => ++steps < 9, AbortSignal.abort());
  expect(steps).toBe(3);
});
