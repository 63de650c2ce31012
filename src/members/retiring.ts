import { sql } from 'kysely';
import type { Db } from '../db/db.ts';
import type { Lifecycle } from '../lifecycle/steps.ts';
import { LEFT } from './sort-keys.ts';

const updatePresent = (tx: Db, ids: number[]) =>
  tx.updateTable('members').where(tx.oneOf('id', ids)).where('erased_at', 'is', null);

/** Retires locked members, which ends their sessions, tokens and links. */
export async function retireMembers(tx: Db, lifecycle: Lifecycle, ids: number[], now: Date) {
  const retired = { retired_at: now.toISOString(), roll_key: sql<string>`${LEFT} || roll_key` };
  await updatePresent(tx, ids).set(retired).where('retired_at', 'is', null).execute();
  await tx.deleteFrom('credentials').where(tx.oneOf('member_id', ids)).execute();
  await tx.deleteFrom('one_time_links').where(tx.oneOf('member_id', ids)).execute();
  for (const steps of lifecycle) await steps.retireMembers?.(tx, ids, now);
}

export const restoreMembers = (tx: Db, ids: number[]) =>
  updatePresent(tx, ids)
    .set({ retired_at: null, roll_key: sql`ltrim(roll_key, ${LEFT})` })
    .where('retired_at', 'is not', null)
    .execute();

/** Restores locked members who were retired by mistake, with what that took from them. */
export async function undoRetirement(
  tx: Db,
  lifecycle: Lifecycle,
  ids: number[],
  retiredAt: string,
  now: Date,
) {
  await restoreMembers(tx, ids);
  const reopened = { holdsReopened: 0, holdsNotReopened: 0 };
  for (const steps of lifecycle) {
    Object.assign(reopened, await steps.undoRetirement?.(tx, ids, retiredAt, now));
  }
  return reopened;
}
