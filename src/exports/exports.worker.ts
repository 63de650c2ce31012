import { pipeline } from 'node:stream/promises';
import { workerData } from 'node:worker_threads';
import { openDatabase } from '../db/database.ts';
import type { Export } from './formats.ts';
import { exportText } from './text.ts';

const { location, ...wanted } = workerData as Export & { location: string };
const database = await openDatabase(location);
try {
  await pipeline(exportText(database.read, wanted), process.stdout, { end: false });
} finally {
  await database.close();
}
