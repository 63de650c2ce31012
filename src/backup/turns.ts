import { Type } from '@sinclair/typebox';
import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import { fileOf } from '../db/location.ts';
import { settingsSection } from '../settings/section.ts';
import { MINUTE_MS } from '../time/days.ts';

/** Longer than a backup takes. If its server dies, another takes it after this. */
const CLAIM_MS = 60 * MINUTE_MS;
const MOST_REMEMBERED = 365;

/** `folder` is null for a server's own, whose path may differ from one to the next. */
export interface DailyBackup {
  takenAt: string;
  folder: string | null;
}

/** Servers on one PostgreSQL database may not see each other's files, so they agree here. */
const section = settingsSection(
  'backup turns',
  Type.Object({
    claimedAt: Type.Unsafe<string | null>({ default: null }),
    taken: Type.Unsafe<DailyBackup[]>({ default: [] }),
  }),
);

/** The daily backups that any server has taken, newest first. None for a library that is a file. */
export const readTaken = async (db: Db) => (await section.read(db)).taken;

/** A restored library has none of the backups that its source had. */
export const forgetTurns = (tx: Db) =>
  tx.deleteFrom('settings').where('section', '=', section.section).execute();

/** Runs `take` unless another server is at it, and records the backup that it made. */
export async function inTurn(
  database: Database,
  now: Date,
  take: () => Promise<DailyBackup | undefined>,
) {
  // A file has one server, and must be backed up even when it cannot be written to.
  if (fileOf(database.location)) return take();
  const isOurs = await database.transaction(async (tx) => {
    const { claimedAt, taken } = await section.lock(tx);
    if (claimedAt && Math.abs(now.getTime() - Date.parse(claimedAt)) < CLAIM_MS) return false;
    await section.save(tx, { claimedAt: now.toISOString(), taken });
    return true;
  });
  if (!isOurs) return undefined;
  let made: DailyBackup | undefined;
  try {
    made = await take();
    return made;
  } finally {
    await database.transaction(async (tx) => {
      const { taken } = await section.lock(tx);
      const all = made ? [made, ...taken] : taken;
      await section.save(tx, { claimedAt: null, taken: all.slice(0, MOST_REMEMBERED) });
    });
  }
}
