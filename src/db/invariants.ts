import type { Dialect } from '@lendonce/idempotency';

/** Something that must hold of the stored rows. */
export interface Invariant {
  rule: string;
  /** One query, so one snapshot, that selects the rows at fault. */
  faults: string;
}

/** PostgreSQL enforces its own; a SQLite file can be edited with foreign keys off, or damaged. */
export const STORAGE_INVARIANTS: Record<Dialect, Invariant[]> = {
  postgres: [],
  sqlite: [
    {
      rule: 'The file is intact',
      faults: `select integrity_check from pragma_integrity_check where integrity_check != 'ok'`,
    },
    {
      rule: 'Every reference leads to a row',
      faults: 'select "table", rowid, parent from pragma_foreign_key_check',
    },
  ],
};
