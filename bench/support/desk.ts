import { setTimeout as sleep } from 'node:timers/promises';

export interface Desk {
  /** Sends one scan. A turn's checkout and return are of the same book. */
  scan(kind: 'checkouts' | 'returns', turn: number): Promise<unknown>;
  /** The pause after each kind of scan. */
  pausesMs: { checkouts: number; returns: number };
}

/** Runs a job while a desk lends and takes back books. `waits` has each scan's time, sorted. */
export async function whileScanning<T>({ scan, pausesMs }: Desk, job: () => Promise<T>) {
  const waits: number[] = [];
  let isRunning = true;
  async function scanMeanwhile() {
    for (let turn = 1; isRunning; turn++) {
      for (const kind of ['checkouts', 'returns'] as const) {
        const startedAt = performance.now();
        await scan(kind, turn);
        waits.push(performance.now() - startedAt);
        if (pausesMs[kind] > 0) await sleep(pausesMs[kind]);
      }
    }
  }
  const running = job().finally(() => {
    isRunning = false;
  });
  const [result] = await Promise.all([running, scanMeanwhile()]);
  return { result, waits: waits.sort((a, b) => a - b) };
}
