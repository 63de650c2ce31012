import type { Insertable } from 'kysely';
import type { Db } from '../db/db.ts';
import type { NoticeKind, NoticeTables } from '../db/tables/notices.ts';
import type { Services } from '../http/services.ts';
import { inChunks } from '../jobs/chunks.ts';
import { itemsOf, readNoticeContext } from './items.ts';

const MARKS_PER_SWEEP = 1000;

/** Marks items as notified, and returns those that were not yet. Of racing servers, one gets each. */
export async function markNotified(tx: Db, marks: Insertable<NoticeTables['notices_given']>[]) {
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
  const context = await readNoticeContext(db, now);
  const items = db.selectFrom(itemsOf(db, kind, context)).select('item.id');
  return selectMarks(db, kind)
    .where('given_on', '<', context.today)
    .where(({ not, exists, ref }) => not(exists(items.where('item.id', '=', ref('item_id')))))
    .execute();
}

/** Deletes the marks of loans and holds that no longer call for this notice. */
export async function sweepMarks(services: Services, kind: NoticeKind, stop: AbortSignal) {
  const { database, clock } = services;
  if (!(await selectMarks(database.read, kind).limit(1).executeTakeFirst())) return;
  const stale = await database.longRead((db) => findStale(db, kind, clock()));
  for await (const marks of inChunks(stale, MARKS_PER_SWEEP, stop)) {
    const ids = marks.map(({ item_id }) => item_id);
    await database.transaction((tx) =>
      tx
        .deleteFrom('notices_given')
        .where('kind', '=', kind)
        .where(tx.oneOf('item_id', ids))
        .execute(),
    );
  }
}
