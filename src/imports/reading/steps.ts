import type { Db } from '../../db/db.ts';
import type { Batch } from '../../files/source.ts';
import type { Plan, Step } from './importer.ts';

/** The fewest records, or books, that share a transaction. A checkout may have to wait for one. */
const STEP_SIZE = 250;

/** Regroups items into runs of one step's weight, whatever batches they were read in. */
export async function* inSteps<Item>(
  batches: AsyncIterable<Batch<Item>> | Batch<Item>[],
  plan: (db: Db, items: Item[]) => Promise<Plan>,
  weigh: (item: Item) => number = () => 1,
): AsyncGenerator<Step> {
  const stepOf = (items: Item[], progress: number): Step => ({
    progress,
    plan: (db) => plan(db, items),
  });
  let step: Item[] = [];
  let weight = 0;
  let reached = 0;
  for await (const { items, progress } of batches) {
    for (const [index, item] of items.entries()) {
      step.push(item);
      weight += weigh(item);
      if (weight < STEP_SIZE) continue;
      yield stepOf(step, reached + ((progress - reached) * index) / items.length);
      [step, weight] = [[], 0];
    }
    reached = progress;
  }
  if (step.length > 0) yield stepOf(step, 1);
}
