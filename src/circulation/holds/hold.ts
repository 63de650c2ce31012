import { sql } from 'kysely';
import type { Hold } from '../../../shared/api/holds.ts';
import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import { orRefuse } from '../../errors/problem.ts';
import { byId } from '../borrowers.ts';
import type { Ids } from '../locks.ts';

/** Partial indexes serve a literal, but not a parameter. */
export const WAITING = sql.lit('waiting' as const);
export const READY = sql.lit('ready' as const);

const position = sql<number | null>`case when holds.status = 'waiting' then (
  select count(*) from holds as queue where queue.title_id = holds.title_id
  and queue.status = 'waiting' and queue.id <= holds.id) end`;

export const selectHolds = (db: Db) =>
  db
    .selectFrom('holds')
    .innerJoin('titles', 'titles.id', 'holds.title_id')
    .innerJoin('members', 'members.id', 'holds.member_id')
    .leftJoin('books', 'books.id', 'holds.book_id')
    .select(['holds.id', 'holds.title_id as titleId', 'member_id as memberId', 'holds.status'])
    .select(['book_id as bookId', position.as('position'), 'placed_at as placedAt'])
    .select(['ready_at as readyAt', 'holds.expires_on as expiresOn', 'ended_at as endedAt'])
    .select(['title', 'volume', 'author', 'barcode', 'members.name as memberName']);

const selectById = prepared((db, param: Params<Ids>) =>
  selectHolds(db).where(db.oneOf('holds.id', param('ids'))),
);

export const findHolds = async (db: Db, ids: number[]): Promise<Map<number, Hold>> =>
  byId(ids.length > 0 ? await selectById(db, { ids }) : []);

export const getHold = async (db: Db, id: number) =>
  orRefuse((await findHolds(db, [id])).get(id), 'HOLD_NOT_FOUND');

export const holdOrNull = (db: Db, id: number | null) => (id === null ? null : getHold(db, id));

export async function titlesOfHolds(db: Db, ids: number[]): Promise<number[]> {
  const holds = db.selectFrom('holds').select('title_id').where(db.oneOf('id', ids));
  return (await holds.execute()).map(({ title_id }) => title_id);
}

export const selectOpenHolds = prepared((db, param: Params<{ memberIds: number[] }>) =>
  db
    .selectFrom('holds')
    .select(['id', 'member_id as memberId', 'title_id as titleId', 'book_id as bookId'])
    .where(db.oneOf('member_id', param('memberIds')))
    .where('ended_at', 'is', null),
);
