import { sql } from 'kysely';
import { busyReason } from '../errors/busy.ts';
import { failure } from '../errors/explain.ts';
import type { Database } from './database.ts';

/** Both databases let a read-only library be opened, and object only to its first write. */
export async function assertWritable(database: Database): Promise<void> {
  try {
    await database.transaction((tx) => tx.deleteFrom('counters').where(sql.lit(false)).execute());
  } catch (error) {
    // Only a writer can hold the lock.
    if (busyReason(error) === 'lock') return;
    throw failure(`Cannot write to ${database.description}.`, error);
  }
}
