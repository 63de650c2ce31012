import pLimit from 'p-limit';
import { busy } from '../errors/busy.ts';

interface QueueLimits {
  atOnce: number;
  maxWaiting: number;
  maxWaitMs: number;
}

/** Runs work in order, a few at once. Work that would wait too long is refused as `BUSY`. */
export function boundedQueue({ atOnce, maxWaiting, maxWaitMs }: QueueLimits) {
  const limit = pLimit(atOnce);
  return <T>(work: () => Promise<T>) =>
    new Promise<T>((resolve, reject) => {
      if (limit.pendingCount >= maxWaiting) throw busy('queue');
      let isRefused = false;
      const timer = setTimeout(() => {
        isRefused = true;
        reject(busy('queue'));
      }, maxWaitMs);
      limit(async () => {
        clearTimeout(timer);
        if (!isRefused) resolve(await work());
      }).catch(reject);
    });
}
