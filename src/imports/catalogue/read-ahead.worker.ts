import { parentPort, workerData } from 'node:worker_threads';
import { fileSource } from '../../files/source.ts';
import { openCatalogueFile } from './file.ts';
import type { ReadingOrder } from './read-ahead.ts';

/** About what the longest transaction takes. */
const MAX_UNTAKEN = 8000;

const { path, options, untaken } = workerData as ReadingOrder;
const file = await openCatalogueFile({ source: await fileSource(path), options });
for await (const batch of file.entries()) {
  let count = Atomics.add(untaken, 0, batch.items.length) + batch.items.length;
  parentPort?.postMessage(batch);
  for (; count > MAX_UNTAKEN; count = Atomics.load(untaken, 0)) Atomics.wait(untaken, 0, count);
}
parentPort?.postMessage(null);
