import { openDatabase } from '../db/database.ts';
import type { ImportWork } from '../imports/running/background.ts';
import { workOffImports } from '../imports/running/queue.ts';
import { askedToStop, serve } from '../jobs/serve.ts';
import { LIFECYCLE } from './lifecycle.ts';

const work: ImportWork = async (location, now) => {
  const startedAt = performance.now();
  // The server's clock cannot be handed to a thread, so this one runs on from its reading.
  const clock = () => new Date(now + performance.now() - startedAt);
  const database = await openDatabase(location);
  await workOffImports(database, LIFECYCLE, clock, askedToStop).finally(() => database.close());
};

serve(work);
