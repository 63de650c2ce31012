import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { askedToStop, serve } from '../jobs/serve.ts';
import { flush } from './flush.ts';

const PAUSE_MS = 10;

export async function keepFlushing(file: string) {
  while (!askedToStop.aborted) {
    if (existsSync(file)) await flush(file);
    await sleep(PAUSE_MS);
  }
}

serve(keepFlushing);
