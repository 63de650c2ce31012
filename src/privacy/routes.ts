import type { Api } from '../http/api.ts';
import { assertUnchanged } from '../http/editing.ts';
import type { Services } from '../http/services.ts';
import { eraseMember } from '../members/erasing.ts';
import { lockMember } from '../members/queries.ts';
import { assertAdminRemains, assertMayManage, lockAdmins } from '../members/staff.ts';

/** More often than the tasks that read for long, each of which can be in its way. */
const CLEARING_INTERVAL_MS = 20_000;

/** A quiet library would keep an erased name in SQLite's file and WAL for weeks. */
function clearErasedFromDisk({ every, database }: Services) {
  // Only the erased have no card, and that column has an index.
  const erased = database.read
    .selectFrom('members')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('card_key', '=', '');
  let cleared = 0;
  every('clear erased', CLEARING_INTERVAL_MS, async () => {
    const { count } = await erased.executeTakeFirstOrThrow();
    if (count !== cleared && (await database.truncateWal())) cleared = count;
  });
}

export function eraseRoutes(api: Api) {
  clearErasedFromDisk(api.services);

  api.read('GET /desk/erased', async (db, { query }) => {
    const erased = await db
      .selectFrom('members')
      .select('id')
      .where(db.oneOf('id', query.ids.split(',').map(Number)))
      .where('erased_at', 'is not', null)
      .execute();
    return { memberIds: erased.map(({ id }) => id) };
  });

  api.write('DELETE /members/:id', async (tx, call) => {
    await lockAdmins(tx);
    const member = await lockMember(tx, call.params.id);
    assertMayManage(call.actor, member.role);
    assertUnchanged(call, member);
    await eraseMember(tx, api.services.lifecycle, member.id, call.now);
    if (member.role === 'admin') await assertAdminRemains(tx);
    return { event: { memberId: member.id } };
  });
}
