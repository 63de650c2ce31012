import { open } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../installation/files.ts';

export async function flush(path: string, flags = 'r+') {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/**
 * Flushes a file bit by bit while `write` blocks this thread to fill it. Left to the end, a large
 * copy would go to the disk all at once, and the library's commits would queue behind it.
 */
export async function whileFlushing(file: string, write: () => Promise<void>) {
  const flusher = new Worker(builtFile('flush.worker.js'), { workerData: file });
  let failure: Error | undefined;
  // A system may report a failed write to one flush only.
  flusher.on('error', (error) => {
    failure = error;
  });
  await write().finally(() => flusher.terminate());
  if (failure) throw failure;
}
