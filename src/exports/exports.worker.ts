import { openDatabase } from '../db/database.ts';
import { serve } from '../jobs/serve.ts';
import type { Export } from './formats.ts';
import { exportText } from './text.ts';

export async function* work(location: string, wanted: Export) {
  const database = await openDatabase(location);
  try {
    yield* exportText(database.read, wanted);
  } finally {
    await database.close();
  }
}

serve(work);
