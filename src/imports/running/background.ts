import type { Services } from '../../http/services.ts';
import { runInWorker } from '../../jobs/worker.ts';
import { isAnyClaimed, nextWaiting } from '../state/claim.ts';
import { failSilentCommands } from '../state/interrupted.ts';
import { sweepImports } from '../state/sweep.ts';

/** Only for imports that another process has left behind: this server's own wake it at once. */
const LOOK_INTERVAL_MS = 5000;
const SWEEP_INTERVAL_MS = 10 * 60 * 1000;

/** What `imports.worker.ts` serves. It is in `server/`, which knows every feature's steps. */
export type ImportWork = (location: string, now: number) => Promise<void>;

/** Imports run on a thread and connections of their own, so the desk waits for one step at most. */
export function importInBackground({ every, database, clock }: Services) {
  every('sweep imports', SWEEP_INTERVAL_MS, () => sweepImports(database, clock()));
  let isWoken = false;
  const task = every('imports', LOOK_INTERVAL_MS, async (stop) => {
    await failSilentCommands(database, clock());
    // The transaction that woke this task may not have committed yet, so a read would miss it.
    const isDue =
      isWoken ||
      ((await nextWaiting(database.read)) && !(await isAnyClaimed(database.read, clock())));
    if (!isDue || stop.aborted) return;
    isWoken = false;
    await runInWorker<ImportWork>('imports', [database.locationToOpen(), clock().getTime()], {
      stop,
    });
  });
  return {
    wake() {
      isWoken = true;
      task.wake();
    },
  };
}
