import { setImmediate as giveWay } from 'node:timers/promises';

export const ABOVE_ALL = Number.MAX_SAFE_INTEGER;
export const FIRST_STEP = 100;
/** Each is a few milliseconds' work, after which SQLite's one thread is free for a checkout. */
const LARGEST_STEP = 2000;
const MOST_FOUND_AT_ONCE = 25_000;

/** Ids in falling order, a growing step at a time, for as long as the caller wants more. */
export async function* inSteps(
  find: (before: number, limit: number) => Promise<number[]>,
  start = ABOVE_ALL,
): AsyncGenerator<number[]> {
  let before = start;
  for (let limit = FIRST_STEP; ; limit = Math.min(MOST_FOUND_AT_ONCE, limit * 4)) {
    const ids = await find(before, limit);
    for (let first = 0; first < ids.length; first += LARGEST_STEP) {
      yield ids.slice(first, first + LARGEST_STEP);
      await giveWay();
    }
    if (ids.length < limit) return;
    before = ids.at(-1) as number;
  }
}
