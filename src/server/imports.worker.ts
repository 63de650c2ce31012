import { parentPort, workerData } from 'node:worker_threads';
import { openDatabase } from '../db/database.ts';
import { workOffImports } from '../imports/queue.ts';
import { LIFECYCLE } from './lifecycle.ts';

const { location, now } = workerData as { location: string; now: number };
const startedAt = performance.now();
/** The server's clock cannot be handed to a thread, so this one runs on from its reading. */
const clock = () => new Date(now + performance.now() - startedAt);

const stop = new AbortController();
parentPort?.once('message', () => stop.abort()).unref();

const database = await openDatabase(location);
try {
  await workOffImports(database, LIFECYCLE, clock, stop.signal);
} finally {
  await database.close();
}
