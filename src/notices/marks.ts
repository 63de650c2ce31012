import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Insertable } from 'kysely';
import type { Db } from '../db/db.ts';
import type { NoticeKind, NoticeTables } from '../db/tables/notices.ts';
import type { Services } from '../http/services.ts';
import { itemsOf, readMoment } from './items.ts';

const MARKS_PER_SWEEP = 1000;

/** Marks items as told, and returns those that were not yet. Of racing servers, one gets each. */
export async function markTold(tx: Db, marks: Insertable<NoticeTables['notices_given']>[]) {
  await tx.lockName('notices');
  const marked = await tx
    .insertRows('notices_given', marks)
    .onConflict((conflict) =>
      conflict
        .columns(['kind', 'item_id'])
        .doUpdateSet(({ ref }) => ({
          day: ref('excluded.day'),
          round: ref('excluded.round'),
          given_on: ref('excluded.given_on'),
        }))
        .where(({ eb, or, ref }) =>
          or([
            eb('notices_given.day', '!=', ref('excluded.day')),
            eb('notices_given.round', '<', ref('excluded.round')),
          ]),
        ),
    )
    .returning('item_id')
    .execute();
  return new Set(marked.map(({ item_id }) => item_id));
}

const selectMarks = (db: Db, kind: NoticeKind) =>
  db.selectFrom('notices_given').select('item_id').where('kind', '=', kind);

async function findStale(db: Db, kind: NoticeKind, now: Date) {
  const moment = await readMoment(db, now);
  const items = db.selectFrom(itemsOf(db, kind, moment)).select('item.id');
  return selectMarks(db, kind)
    .where('given_on', '<', moment.today)
    .where(({ not, exists, ref }) => not(exists(items.where('item.id', '=', ref('item_id')))))
    .execute();
}

/** Deletes the marks of loans and holds that give no cause for this notice any more. */
export async function sweepMarks(services: Services, kind: NoticeKind, stop: AbortSignal) {
  const { database, clock } = services;
  if (!(await selectMarks(database.read, kind).limit(1).executeTakeFirst())) return;
  const stale = await database.longRead((db) => findStale(db, kind, clock()));
  while (stale.length > 0 && !stop.aborted) {
    const ids = stale.splice(-MARKS_PER_SWEEP).map(({ item_id }) => item_id);
    await database.transaction((tx) =>
      tx
        .deleteFrom('notices_given')
        .where('kind', '=', kind)
        .where(tx.oneOf('item_id', ids))
        .execute(),
    );
    await nextTurn();
  }
}
