import type { Db } from '../db/db.ts';
import { checkInvariants } from '../db/invariants.ts';
import { LIFECYCLE } from '../server/lifecycle.ts';

/** Each invariant, with the first rows that break it. Safe while servers are writing. */
export const checkLibrary = (db: Db) =>
  checkInvariants(
    db,
    LIFECYCLE.flatMap((steps) => steps.invariants ?? []),
  );
