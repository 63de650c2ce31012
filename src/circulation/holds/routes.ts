import { type SqlBool, sql } from 'kysely';
import { type Actor, isStaff } from '../../../shared/api/access.ts';
import type { Hold } from '../../../shared/api/holds.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { USING_LIST_INDEX } from '../../db/planner-hints.ts';
import { Problem } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { assertUnchanged } from '../../http/editing.ts';
import { page } from '../../http/paging.ts';
import { maySee } from '../loans/loan.ts';
import { overridesOf } from '../overrides.ts';
import { endHolds } from './ending.ts';
import { getHold, selectHolds } from './hold.ts';
import { placeHold } from './placing.ts';

/** Each holds the very condition of the index that lists such holds in order. */
function withStatus(status: Hold['status'] | 'open' | 'all') {
  const isOpen = sql<SqlBool>`holds.ended_at is null and ${USING_LIST_INDEX.holds}`;
  if (status === 'all') return sql<SqlBool>`true`;
  if (status === 'open') return isOpen;
  if (status === 'waiting') return sql<SqlBool>`${isOpen} and holds.status = ${status}`;
  if (status === 'ready') return sql<SqlBool>`holds.status = 'ready' and ${USING_LIST_INDEX.holds}`;
  return sql<SqlBool>`holds.ended_at is not null and holds.status = ${status}`;
}

async function getVisibleHold(db: Db, actor: Actor, id: number) {
  const hold = await getHold(db, id);
  if (!maySee(actor, hold)) throw new Problem('HOLD_NOT_FOUND');
  return hold;
}

export function holdRoutes(api: Api) {
  api.read('GET /holds', (db, { actor, query }) => {
    const { status = 'open', titleId, memberId } = query;
    let holds = selectHolds(db).select('cover_id as coverId');
    if (!isStaff(actor)) holds = holds.where('member_id', '=', actor.id);
    if (memberId) holds = holds.where('member_id', '=', memberId);
    if (titleId) holds = holds.where('holds.title_id', '=', titleId);
    return page(holds.where(withStatus(status)), query, { id: 'holds.id' });
  });

  api.read('GET /holds/:id', (db, { actor, params }) => getVisibleHold(db, actor, params.id));

  api.write('POST /holds', async (tx, call) => {
    const { actor, body, now } = call;
    const memberId = (isStaff(actor) && body.memberId) || actor.id;
    const id = await placeHold(tx, {
      titleId: body.titleId,
      memberId,
      actorId: actor.id,
      overrides: overridesOf(actor, body.override),
      now,
    });
    return { id, show: () => getHold(tx, id), subjects: [memberId], event: { memberId } };
  });

  api.write('DELETE /holds/:id', async (tx, call) => {
    const { actor, params, now } = call;
    const { id, memberId } = await getVisibleHold(tx, actor, params.id);
    await lock(tx, { holds: [id] });
    assertUnchanged(call, await getHold(tx, id));
    const by = memberId === actor.id ? 'member' : 'staff';
    if ((await endHolds(tx, [id], 'cancelled', now, by)) === 0) throw new Problem('HOLD_ENDED');
    return {};
  });
}
