import type { Database } from '../db/database.ts';

/** Deletes sessions, links, invitations and counts that have expired. */
export const sweepExpired = (database: Database, now: Date) =>
  database.transaction(async (tx) => {
    const instant = now.toISOString();
    await tx.deleteFrom('credentials').where('expires_at', '<=', instant).execute();
    await tx.deleteFrom('one_time_links').where('expires_at', '<=', instant).execute();
    await tx.deleteFrom('invitations').where('expires_at', '<=', instant).execute();
    await tx.deleteFrom('login_failures').where('resets_at', '<=', instant).execute();
    await tx.deleteFrom('rate_limits').where('resets_at', '<=', instant).execute();
  });
