import { Type } from '@sinclair/typebox';
import { type SqlBool, sql } from 'kysely';
import type { Db } from '../../db/db.ts';
import { HOLD_STATUSES } from '../../db/tables/circulation.ts';
import type { Api } from '../../http/api.ts';
import { assertUnchanged } from '../../http/editing.ts';
import { PAGING, PageOf, page } from '../../http/paging.ts';
import { Problem } from '../../http/problem.ts';
import { createdFor, noContent } from '../../http/responses.ts';
import { type Actor, isStaff } from '../../http/route.ts';
import { ById, Created, Id, OneOf } from '../../http/schemas.ts';
import { maySee } from '../loans/loan.ts';
import { leewayOf, Override } from '../obstacles.ts';
import { endHolds, lockQueuesOf } from './ending.ts';
import { getHold, Hold, ListedHold, selectHolds } from './hold.ts';
import { placeHold } from './placing.ts';

/** Each holds the very condition of the index that lists such holds in order. */
function withStatus(status: Hold['status'] | 'open' | 'all') {
  const isOpen = sql<SqlBool>`holds.ended_at is null and holds.id > 0`;
  if (status === 'all') return sql<SqlBool>`true`;
  if (status === 'open') return isOpen;
  if (status === 'waiting') return sql<SqlBool>`${isOpen} and holds.status = ${status}`;
  if (status === 'ready') return sql<SqlBool>`holds.status = 'ready' and holds.id > 0`;
  return sql<SqlBool>`holds.ended_at is not null and holds.status = ${status}`;
}

async function getVisibleHold(db: Db, actor: Actor, id: number) {
  const hold = await getHold(db, id);
  if (!maySee(actor, hold)) throw new Problem('HOLD_NOT_FOUND');
  return hold;
}

export function holdRoutes(api: Api) {
  api.read(
    {
      route: 'GET /holds',
      access: 'member',
      summary: "List holds in the order of placing: your own or, for staff, everyone's",
      query: Type.Object({
        status: Type.Optional(OneOf(['open', 'all', ...HOLD_STATUSES])),
        titleId: Type.Optional(Id),
        memberId: Type.Optional(Id),
        ...PAGING,
      }),
      responses: { 200: PageOf(ListedHold) },
    },
    (db, { actor, query }) => {
      const { status = 'open', titleId, memberId } = query;
      let holds = selectHolds(db).select('cover_id as coverId');
      if (!isStaff(actor)) holds = holds.where('member_id', '=', actor.id);
      if (memberId) holds = holds.where('member_id', '=', memberId);
      if (titleId) holds = holds.where('holds.title_id', '=', titleId);
      return page(holds.where(withStatus(status)), query, { id: 'holds.id' });
    },
  );

  api.read(
    {
      route: 'GET /holds/:id',
      access: 'member',
      summary: 'Get a hold',
      params: ById,
      responses: { 200: Hold },
      refusals: ['HOLD_NOT_FOUND'],
    },
    (db, { actor, params }) => getVisibleHold(db, actor, params.id),
  );

  api.write(
    {
      route: 'POST /holds',
      access: 'member',
      summary: 'Join the queue for a title; staff may name another member',
      body: Type.Object({ titleId: Id, memberId: Type.Optional(Id), override: Override }),
      responses: { 201: Created },
      refusals: [
        'TITLE_NOT_FOUND',
        'MEMBER_NOT_FOUND',
        'ALREADY_HELD',
        'ALREADY_BORROWED',
        'NOT_HOLDABLE',
        'HOLD_LIMIT_REACHED',
        'MEMBER_RETIRED',
        'MEMBER_BLOCKED',
        'MEMBER_EXPIRED',
      ],
    },
    async (tx, call) => {
      const { actor, body, now } = call;
      const id = await placeHold(tx, {
        titleId: body.titleId,
        memberId: (isStaff(actor) && body.memberId) || actor.id,
        actorId: actor.id,
        leeway: leewayOf(actor, body.override),
        now,
      });
      return createdFor(call, '/holds', id, () => getHold(tx, id));
    },
  );

  api.write(
    {
      route: 'DELETE /holds/:id',
      access: 'member',
      summary: 'Cancel a hold; a copy that was kept for it passes to the next in line',
      params: ById,
      responses: { 204: null },
      refusals: ['HOLD_NOT_FOUND', 'HOLD_ENDED', 'PRECONDITION_FAILED'],
    },
    async (tx, call) => {
      const { actor, params, now } = call;
      const { id } = await getVisibleHold(tx, actor, params.id);
      await lockQueuesOf(tx, [id]);
      assertUnchanged(call, await getHold(tx, id));
      if ((await endHolds(tx, [id], 'cancelled', now)) === 0) throw new Problem('HOLD_ENDED');
      return noContent();
    },
  );
}
