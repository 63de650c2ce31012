import type { Db } from '../db/db.ts';
import type { Lifecycle } from '../lifecycle/steps.ts';

const updatePresent = (tx: Db, ids: number[]) =>
  tx.updateTable('members').where(tx.oneOf('id', ids)).where('erased_at', 'is', null);

/** Retires locked members, which ends their sessions, tokens and links. */
export async function retireMembers(tx: Db, lifecycle: Lifecycle, ids: number[], now: Date) {
  const retired_at = now.toISOString();
  await updatePresent(tx, ids).set({ retired_at }).where('retired_at', 'is', null).execute();
  await tx.deleteFrom('credentials').where(tx.oneOf('member_id', ids)).execute();
  await tx.deleteFrom('one_time_links').where(tx.oneOf('member_id', ids)).execute();
  for (const steps of lifecycle) await steps.retireMembers?.(tx, ids, now);
}

export const restoreMembers = (tx: Db, ids: number[]) =>
  updatePresent(tx, ids).set({ retired_at: null }).where('retired_at', 'is not', null).execute();
