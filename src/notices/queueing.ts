import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Db } from '../db/db.ts';
import type { NoticeKind } from '../db/tables/notices.ts';
import type { Services } from '../http/services.ts';
import { queueMail } from '../mail/outbox.ts';
import { findMailServer, type MailServer } from '../mail/settings.ts';
import { addDays, hourOf } from '../time/days.ts';
import { itemsOf, type Moment, readMoment } from './items.ts';
import { markTold } from './marks.ts';
import { isMailed } from './settings.ts';

const ITEMS_PER_TRANSACTION = 250;

/** The items that no notice has told of yet, or whose reminder is due, a member's together. */
function findUntold(db: Db, kind: NoticeKind, moment: Moment) {
  const { overdueEveryDays, overdueReminders } = moment.notices;
  return db
    .selectFrom(itemsOf(db, kind, moment))
    .innerJoin('members', 'members.id', 'item.member_id')
    .leftJoin('notices_given as given', (join) =>
      join
        .on('given.kind', '=', kind)
        .onRef('given.item_id', '=', 'item.id')
        .onRef('given.day', '=', 'item.day'),
    )
    .select(['item.id', 'item.member_id as memberId', 'item.day', 'given.round'])
    .where('members.email', 'is not', null)
    .where((eb) => {
      const isNew = eb('given.round', 'is', null);
      if (kind !== 'overdue') return isNew;
      const isReminderDue = eb('given.given_on', '<=', addDays(moment.today, -overdueEveryDays));
      return isNew.or(isReminderDue.and('given.round', '<=', overdueReminders));
    })
    .orderBy('item.member_id')
    .execute();
}

type Untold = Awaited<ReturnType<typeof findUntold>>;

/** Never parts one member's items, which make one message. */
function* inBatches(items: Untold) {
  let batch: Untold = [];
  for (const item of items) {
    if (batch.length >= ITEMS_PER_TRANSACTION && batch.at(-1)?.memberId !== item.memberId) {
      yield batch;
      batch = [];
    }
    batch.push(item);
  }
  if (batch.length > 0) yield batch;
}

async function tell(tx: Db, server: MailServer, kind: NoticeKind, moment: Moment, items: Untold) {
  const marks = items.map(({ id, day, round }) => {
    return { kind, item_id: id, day, round: (round ?? 0) + 1, given_on: moment.today };
  });
  const won = await markTold(tx, marks);
  const told = items.filter(({ id }) => won.has(id));
  const mails =
    kind === 'taken-over'
      ? told.map(({ id, memberId }) => ({ kind, memberId, loanId: id }))
      : [...new Set(told.map(({ memberId }) => memberId))].map((memberId) => ({ kind, memberId }));
  await queueMail(tx, server, mails, moment.now);
}

function isTimeFor(kind: NoticeKind, { now, library: { timeZone }, notices }: Moment) {
  return (
    kind === 'hold-ready' || kind === 'taken-over' || hourOf(now, timeZone) >= notices.sendHour
  );
}

/** Queues the notices of one kind that have come due. Any number of servers may do so at once. */
export async function queueNotices(services: Services, kind: NoticeKind, stop: AbortSignal) {
  const { database, clock } = services;
  const server = await findMailServer(database.read);
  if (!server) return;
  const moment = await readMoment(database.read, clock());
  if (!isMailed(moment.notices, kind) || !isTimeFor(kind, moment)) return;
  for (const items of inBatches(await database.longRead((db) => findUntold(db, kind, moment)))) {
    if (stop.aborted) return;
    await database.transaction((tx) => tell(tx, server, kind, moment, items));
    await nextTurn();
  }
}
