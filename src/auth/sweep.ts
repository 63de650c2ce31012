import type { Api } from '../http/api.ts';
import { MINUTE_MS } from '../time/days.ts';

const INTERVAL_MS = 10 * MINUTE_MS;

/** Deletes the keys, sessions, links, invitations and counts that have expired. */
export function sweepExpired({ services: { every, idempotency, database, clock } }: Api) {
  every('sweep keys', INTERVAL_MS, () => idempotency.sweep());
  every('sweep sessions', INTERVAL_MS, () =>
    database.transaction(async (tx) => {
      const now = clock().toISOString();
      for (const table of ['credentials', 'one_time_links', 'invitations'] as const) {
        await tx.deleteFrom(table).where('expires_at', '<=', now).execute();
      }
      for (const table of ['login_failures', 'rate_limits'] as const) {
        await tx.deleteFrom(table).where('resets_at', '<=', now).execute();
      }
    }),
  );
}
