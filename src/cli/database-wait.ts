import { setTimeout as sleep } from 'node:timers/promises';
import { isDatabaseAway } from '../db/errors.ts';
import { explain } from '../errors/explain.ts';

/** Long enough for PostgreSQL to start with the computer, or to recover after a power cut. */
const WAIT_MS = 2 * 60_000;
const PAUSE_MS = 500;

/** Tries `start` until the database server is there. Gives nothing where it was told to stop. */
export async function whenDatabaseAnswers<T>(start: () => Promise<T>, stop: AbortSignal) {
  const deadline = performance.now() + WAIT_MS;
  for (let tries = 0; !stop.aborted; tries++) {
    try {
      return await start();
    } catch (error) {
      if (!isDatabaseAway(error) || performance.now() > deadline) throw error;
      if (tries === 0) console.error(`lendonce: ${explain(error)}. Waiting for up to two minutes.`);
      await sleep(PAUSE_MS);
    }
  }
  return undefined;
}
