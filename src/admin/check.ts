import { CIRCULATION_RULES } from '../circulation/stored-rules.ts';
import type { Db } from '../db/db.ts';
import { STORAGE_RULES } from '../db/stored-rule.ts';
import { MEMBER_RULES } from '../members/stored-rules.ts';

const MAX_ROWS_SHOWN = 100;

/** Each stored rule, with the first rows that break it. Safe while servers are writing. */
export async function checkLibrary(db: Db): Promise<{ rule: string; faults: object[] }[]> {
  const results = [];
  for (const { rule, faults } of [
    ...STORAGE_RULES[db.dialect],
    ...MEMBER_RULES,
    ...CIRCULATION_RULES,
  ]) {
    // Or the limit would have it planned as if faults were common.
    const sql = `with faults as materialized (${faults}) select * from faults limit ${MAX_ROWS_SHOWN}`;
    results.push({ rule, faults: (await db.query<object>({ sql })).rows });
  }
  return results;
}
