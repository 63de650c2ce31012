import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { ImportOptions } from '../../../shared/api/imports.ts';
import type { Batch } from '../../files/source.ts';
import { builtFile } from '../../installation/files.ts';
import type { Entry } from './entry.ts';

export interface ReadingOrder {
  path: string;
  options: ImportOptions;
  /** Shared: how many entries have been sent and not yet taken. */
  untaken: Int32Array;
}

/** Turns a file into entries on another thread, from now on, while this one writes. */
export function readAhead(path: string, options: ImportOptions) {
  const untaken = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(builtFile('read-ahead.worker.js'), {
    workerData: { path, options, untaken } satisfies ReadingOrder,
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  const messages = on(worker, 'message');
  const stop = () => worker.on('error', () => {}).terminate();
  async function* entries(): AsyncGenerator<Batch<Entry>> {
    try {
      for await (const [batch] of messages) {
        if (batch === null) return;
        Atomics.sub(untaken, 0, batch.items.length);
        Atomics.notify(untaken, 0);
        yield batch;
      }
    } finally {
      await stop();
    }
  }
  return { entries, stop };
}
