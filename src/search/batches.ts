import { inChunks } from '../jobs/chunks.ts';

export const ABOVE_ALL = Number.MAX_SAFE_INTEGER;
export const FIRST_BATCH = 100;
/** Each is a few milliseconds' work, after which SQLite's one thread is free for a checkout. */
const LARGEST_BATCH = 2000;
const MOST_FOUND_AT_ONCE = 25_000;

/** Ids in falling order, a growing step at a time, for as long as the caller wants more. */
export async function* inBatches(
  find: (before: number, limit: number) => Promise<number[]>,
  start = ABOVE_ALL,
): AsyncGenerator<number[]> {
  let before = start;
  for (let limit = FIRST_BATCH; ; limit = Math.min(MOST_FOUND_AT_ONCE, limit * 4)) {
    const ids = await find(before, limit);
    yield* inChunks(ids, LARGEST_BATCH);
    if (ids.length < limit) return;
    before = ids.at(-1) as number;
  }
}
