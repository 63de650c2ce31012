import { expect, test, vi } from 'vitest';
import { batchedLookup } from './batched-lookup.ts';

test('look-ups made together share one query, and a later one asks again', async () => {
  const find = vi.fn(async (ids) => ids.map((id) => (id === 2 ? undefined : id * 10)));
  const lookUp = batchedLookup(find);
  expect(await Promise.all([1, 2, 3].map(lookUp))).toEqual([10, undefined, 30]);
  expect(await lookUp(1)).toBe(10);
  expect(find.mock.calls).toEqual([[[1, 2, 3]], [[1]]]);
});

test('a failed query fails its own look-ups only', async () => {
  const find = vi.fn(async (ids) => ids).mockRejectedValueOnce(new Error('away'));
  const lookUp = batchedLookup(find);
  await expect(lookUp(1)).rejects.toThrow('away');
  expect(await lookUp(1)).toBe(1);
});
