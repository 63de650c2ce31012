import type { Db } from '../db/db.ts';
import { STORAGE_INVARIANTS } from '../db/invariants.ts';
import { LIFECYCLE } from '../server/lifecycle.ts';

const MAX_ROWS_SHOWN = 100;

/** Each invariant, with the first rows that break it. Safe while servers are writing. */
export async function checkLibrary(db: Db): Promise<{ rule: string; faults: object[] }[]> {
  const results = [];
  for (const { rule, faults } of [
    ...STORAGE_INVARIANTS[db.dialect],
    ...LIFECYCLE.flatMap((steps) => steps.invariants ?? []),
  ]) {
    // Or the limit would have it planned as if faults were common.
    const sql = `with faults as materialized (${faults}) select * from faults limit ${MAX_ROWS_SHOWN}`;
    results.push({ rule, faults: (await db.query<object>({ sql })).rows });
  }
  return results;
}
