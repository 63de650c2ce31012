import { expect, test } from 'vitest';
import { inBatches } from './batches.ts';
import { newestPage, rankedPage } from './ranking.ts';

async function* tier(...ids) {
  yield ids;
}

const anyName = async (ids) => ids.map((id) => ({ id, name: 'Same' }));

test('within a tier, names that begin with the text come first, the shortest before the rest', async () => {
  const names = ['Dear Emma', 'Emma and I', 'Emma (Penguin Classics)', 'The Emmas'];
  const filter = async (ids) => ids.map((id) => ({ id, name: names[id] }));
  expect((await rankedPage('emma', [tier(0, 1, 2, 3)], filter, {})).ids).toEqual([2, 3, 1, 0]);
});

test('the volumes of a set are in numerical order', async () => {
  const filter = async (ids) => ids.map((id) => ({ id, name: 'Set', part: String(id) }));
  expect((await rankedPage('set', [tier(10, 1, 2)], filter, {})).ids).toEqual([1, 2, 10]);
});

test('pages go through the tiers in order, with each row once', async () => {
  const page = (cursor) =>
    rankedPage('same', [tier(5), tier(9, 5, 7)], anyName, { cursor, limit: 2 });
  expect(await page('')).toEqual({ ids: [5, 9], next: '2' });
  expect(await page('2')).toEqual({ ids: [7], next: null });
  await expect(page('x')).rejects.toMatchObject({ refusal: { field: 'cursor' } });
});

test('a later tier is not read once the page is full', async () => {
  const later = tier(3);
  await rankedPage('same', [tier(1, 2), later], anyName, { limit: 1 });
  expect((await later.next()).value).toEqual([3]);
});

test('a filter that few rows pass is asked, in growing batches, until the page is full', async () => {
  const limits = [];
  const find = async (before, limit) => {
    limits.push(limit);
    const ids = Array.from({ length: 1000 }, (_, n) => 1000 - n);
    return ids.filter((id) => id < before).slice(0, limit);
  };
  const filter = (ids) => anyName(ids.filter((id) => id % 200 === 0));
  const page = (cursor) =>
    newestPage((start) => inBatches(find, start), filter, { cursor, limit: 2 });
  expect(await page('')).toEqual({ ids: [1000, 800], next: '800' });
  expect(limits).toEqual([100, 400]);
  expect(await page('400')).toEqual({ ids: [200], next: null });
});
