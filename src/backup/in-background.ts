import { runInWorker } from '../jobs/worker.ts';
import type { Jobs } from './backup.worker.ts';

/** Takes or restores a backup in a process of its own, at a low priority. */
export function inBackground<Name extends keyof Jobs>(
  name: Name,
  args: Parameters<Jobs[Name]>,
  stop?: AbortSignal,
) {
  type Work = (...call: [Name, typeof args]) => ReturnType<Jobs[Name]>;
  return runInWorker<Work>('backup', [name, args], { inOwnProcess: true, stop });
}
