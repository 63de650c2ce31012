import type { Batch } from '../../files/source.ts';

/** The fewest records, or books, that share a transaction. A checkout may have to wait for one. */
const STEP_SIZE = 250;

/** Regroups items into runs of one step's weight, whatever batches they were read in. */
export async function* inSteps<Item>(
  batches: AsyncIterable<Batch<Item>> | Batch<Item>[],
  weigh: (item: Item) => number = () => 1,
): AsyncGenerator<Batch<Item>> {
  let step: Item[] = [];
  let weight = 0;
  let reached = 0;
  for await (const { items, progress } of batches) {
    for (const [index, item] of items.entries()) {
      step.push(item);
      weight += weigh(item);
      if (weight < STEP_SIZE) continue;
      yield { items: step, progress: reached + ((progress - reached) * index) / items.length };
      [step, weight] = [[], 0];
    }
    reached = progress;
  }
  if (step.length > 0) yield { items: step, progress: 1 };
}
