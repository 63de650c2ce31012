import type { Insertable } from 'kysely';
import { idsOf } from '../db/by-id.ts';
import type { Db } from '../db/db.ts';
import type { NoticeKind, NoticeTables } from '../db/tables/notices.ts';
import type { Services } from '../http/services.ts';
import { inChunks } from '../jobs/chunks.ts';
import type { Mail } from '../mail/outbox.ts';
import { addDays } from '../time/days.ts';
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

/**
 * Records what a message listed on the day that it really went, which may be days after it was
 * queued. Any other that waits for this member would say the same, and is dropped.
 */
export async function markSent(
  tx: Db,
  { id, kind, member_id }: Pick<Mail, 'id' | 'member_id'> & { kind: NoticeKind },
  items: { id: number; day: string }[],
  today: string,
) {
  if (items.length === 0) return;
  const marks = items.map(({ id, day }) => ({ kind, item_id: id, day, round: 1, given_on: today }));
  await markNotified(tx, marks);
  await tx
    .updateTable('notices_given')
    .set({ given_on: today })
    .where('kind', '=', kind)
    .where(tx.oneOf('item_id', idsOf(items)))
    .where('given_on', '!=', today)
    .execute();
  await tx
    .deleteFrom('mail')
    .where('member_id', '=', member_id)
    .where('kind', '=', kind)
    .where('status', '=', 'waiting')
    .where('id', '!=', id)
    .execute();
}

const selectMarks = (db: Db, kind: NoticeKind) =>
  db.selectFrom('notices_given').select('item_id').where('kind', '=', kind);

async function findStale(db: Db, kind: NoticeKind, now: Date) {
  const context = await readNoticeContext(db, now);
  const items = db.selectFrom(itemsOf(db, kind, context)).select('item.id');
  // An overdue notice spaces out the member's next one, even once its book is back.
  const keptDays = kind === 'overdue' ? context.notices.overdueEveryDays : 1;
  return selectMarks(db, kind)
    .where('given_on', '<=', addDays(context.today, -keptDays))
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
