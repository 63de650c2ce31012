import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Services } from '../http/services.ts';
import { builtFile } from '../installation/files.ts';
import { isAnyClaimed } from './claim.ts';
import { sweepImports } from './sweep.ts';
import { nextWaiting } from './waiting.ts';

/** Only for imports that another process has left behind: this server's own wake it at once. */
const LOOK_INTERVAL_MS = 5000;
const SWEEP_INTERVAL_MS = 10 * 60 * 1000;

/** Imports run on a thread and connections of their own, so the desk waits for one step at most. */
export function importInBackground({ every, database, clock }: Services) {
  every('sweep imports', SWEEP_INTERVAL_MS, () => sweepImports(database, clock()));
  let isWoken = false;
  const task = every('imports', LOOK_INTERVAL_MS, async (stop) => {
    // The transaction that woke this task may not have committed yet, so a read would miss it.
    const isDue =
      isWoken ||
      ((await nextWaiting(database.read)) && !(await isAnyClaimed(database.read, clock())));
    if (!isDue || stop.aborted) return;
    isWoken = false;
    const workerData = { location: database.locationToOpen(), now: clock().getTime() };
    const worker = new Worker(builtFile('imports.worker.js'), { workerData });
    const askToStop = () => worker.postMessage('stop');
    stop.addEventListener('abort', askToStop);
    await once(worker, 'exit').finally(() => stop.removeEventListener('abort', askToStop));
  });
  return {
    wake() {
      isWoken = true;
      task.wake();
    },
  };
}
