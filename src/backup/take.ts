import { rename, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { redactSettings } from '../db/copy/redact.ts';
import { writeSnapshot } from '../db/copy/snapshot.ts';
import { verifyFile } from '../db/copy/sqlite-file.ts';
import { SECRET_FIELDS } from '../http/secrets.ts';
import { runInWorker } from '../jobs/worker.ts';
import { flush } from './flush.ts';
import type { keepFlushing } from './flush.worker.ts';
import { withPartialFile } from './partial-file.ts';

/**
 * Flushes a file bit by bit while `write` blocks this thread to fill it. Left to the end, a large
 * copy would go to the disk all at once, and the library's commits would queue behind it.
 */
async function whileFlushing(file: string, write: () => Promise<void>) {
  const written = new AbortController();
  const flushing = runInWorker<typeof keepFlushing>('flush', [file], { stop: written.signal });
  const writing = write().finally(() => written.abort());
  // A system may report a failed write to one flush only, so either failure counts.
  await Promise.allSettled([writing, flushing]);
  await Promise.all([writing, flushing]);
}

/** A backup gets its name only once it is whole, verified and on the disk. Returns its size. */
export function takeBackup(location: string, file: string): Promise<number> {
  return withPartialFile(dirname(file), async (partial) => {
    await whileFlushing(partial, () => writeSnapshot(location, partial));
    await redactSettings(partial, SECRET_FIELDS);
    await verifyFile(partial);
    await flush(partial);
    await rename(partial, file);
    // Windows and some network drives cannot flush a folder.
    await flush(dirname(file), 'r').catch(() => {});
    return (await stat(file)).size;
  });
}
