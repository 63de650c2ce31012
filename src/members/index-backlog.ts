import type { Db } from '../db/db.ts';
import { lock } from '../db/locks.ts';
import type { Api } from '../http/api.ts';
import { inChunks } from '../jobs/chunks.ts';
import { reindexMembers } from '../search/members.ts';

/** Taking a member out of the search index without a trace is slow, so few are done at once. */
const MEMBERS_AT_ONCE = 4;
const POLL_INTERVAL_MS = 2000;

/** For members who moved to another group: a few are indexed now, and a whole school shortly. */
export async function reindexSoon(tx: Db, ids: number[]): Promise<void> {
  if (ids.length <= MEMBERS_AT_ONCE) return reindexMembers(tx, ids);
  const rows = ids.map((member_id) => ({ member_id }));
  await tx
    .insertRows('members_to_index', rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

async function catchUp(tx: Db, ids: number[]) {
  // Or a member who is being erased could be put back into the index.
  await lock(tx, { members: ids });
  await tx.deleteFrom('members_to_index').where(tx.oneOf('member_id', ids)).execute();
  await reindexMembers(tx, ids);
}

export function indexBacklog({ services: { every, database } }: Api) {
  const backlog = database.read.selectFrom('members_to_index').select('member_id');
  const next = () => backlog.orderBy('member_id').limit(MEMBERS_AT_ONCE).execute();
  every('index members', POLL_INTERVAL_MS, async (stop) => {
    for await (const rows of inChunks(next, MEMBERS_AT_ONCE, stop)) {
      const ids = rows.map(({ member_id }) => member_id);
      await database.transaction((tx) => catchUp(tx, ids));
    }
  });
}
