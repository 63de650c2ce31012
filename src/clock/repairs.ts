import { sql } from 'kysely';
import { WINDOW_MS } from '../auth/counts.ts';
import { SESSION_SECONDS } from '../auth/credentials.ts';
import { KEY_RETENTION_SECONDS } from '../auth/lifetimes.ts';
import type { Db } from '../db/db.ts';
import type { Correction, Lag } from '../lifecycle/steps.ts';
import { addDays } from '../time/days.ts';
import { futureFrom } from '../time/future.ts';
import { eachColumn, RECORD_INSTANTS } from './instants.ts';

/** Ends the waits that a clock set back has stretched. No harm is done whichever time was right. */
export async function endWaits(tx: Db, now: Date) {
  const [present, future] = [now.toISOString(), futureFrom(now)];
  const longestWindow = futureFrom(new Date(now.getTime() + WINDOW_MS));
  for (const table of ['login_failures', 'rate_limits'] as const) {
    await tx.deleteFrom(table).where('resets_at', '>', longestWindow).execute();
  }
  await tx
    .updateTable('imports')
    .set({ claimed_until: present })
    .where('claimed_until', '>', future)
    .execute();
  await tx
    .updateTable('mail')
    .set({ next_try_at: present })
    .where('status', '=', 'waiting')
    .where('next_try_at', '>', future)
    .execute();
}

/** A notice that is marked as given on a day to come would keep the real one from going out. */
export function forgetFutureNotices(tx: Db, now: Date) {
  // Today in any time zone.
  const latestToday = addDays(now.toISOString().slice(0, 10), 1);
  return tx.deleteFrom('notices_given').where('given_on', '>', latestToday).execute();
}

/** Dates what a clock that ran ahead stored, and takes away the long life that it gave to secrets. */
export async function redateFutureRecords(tx: Db, { now, correctedAt }: Correction) {
  for (const { table, column } of eachColumn(RECORD_INSTANTS)) {
    await sql`update ${sql.table(table)} set ${sql.ref(column)} = ${correctedAt.toISOString()}
      where ${sql.ref(column)} > ${futureFrom(now)}`.execute(tx);
  }
  const longest = new Date(now.getTime() + SESSION_SECONDS * 1000).toISOString();
  await tx
    .updateTable('credentials')
    .set({ expires_at: longest })
    .where('kind', '!=', 'token')
    .where('expires_at', '>', longest)
    .execute();
  await tx.deleteFrom('one_time_links').where('expires_at', '>', longest).execute();
}

/**
 * Something is deleted, or can no longer be undone, once these are old enough. The first three must
 * move together: a new school year knows its leavers and their holds by the instant that they share.
 */
const DEADLINE_STARTS = eachColumn({
  school_years: ['started_at'],
  members: ['retired_at'],
  holds: ['ended_at'],
  scan_reviews: ['received_at'],
  refused_scans: ['received_at'],
  imports: ['created_at', 'started_at'],
  import_uploads: ['created_at'],
});

/** What a clock that was behind stored must not count as old the moment that it is put right. */
export async function restartDeadlines(tx: Db, { from, to }: Lag, now: Date) {
  for (const { table, column } of DEADLINE_STARTS) {
    await sql`update ${sql.table(table)} set ${sql.ref(column)} = ${now.toISOString()}
      where ${sql.ref(column)} between ${from} and ${to}`.execute(tx);
  }
  const retentionMs = KEY_RETENTION_SECONDS * 1000;
  await sql`update idempotency_keys set expires_at = ${now.getTime() + retentionMs}
    where expires_at <= ${Date.parse(to) + retentionMs}`.execute(tx);
}
