import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { flush } from './flush.ts';

const PAUSE_MS = 10;

for (;;) {
  await sleep(PAUSE_MS);
  if (existsSync(workerData)) await flush(workerData);
}
