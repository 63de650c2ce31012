import { groupBy } from '../../shared/group-by.ts';
import type { Db } from '../db/db.ts';
import type { NoticeKind } from '../db/tables/notices.ts';
import type { Services } from '../http/services.ts';
import { inChunks } from '../jobs/chunks.ts';
import { queueMail } from '../mail/outbox.ts';
import { findMailServer, type MailServer } from '../mail/settings.ts';
import { addDays, hourOf } from '../time/days.ts';
import { itemsOf, type NoticeContext, readNoticeContext } from './items.ts';
import { markNotified } from './marks.ts';
import { isMailed } from './settings.ts';

const MEMBERS_PER_TRANSACTION = 100;

/** A message is written as it is sent, so one that still waits will list their new items too. */
const selectAwaiting = (db: Db, kind: NoticeKind) =>
  db
    .selectFrom('mail')
    .select('member_id')
    .where('status', '=', 'waiting')
    .where('kind', '=', kind)
    .where('member_id', 'is not', null);

/** The members whose last overdue notice, about whichever book, is too recent for another. */
const selectJustReminded = (db: Db, { today, notices }: NoticeContext) =>
  db
    .selectFrom('notices_given')
    .innerJoin('loans', 'loans.id', 'item_id')
    .select('loans.member_id')
    .where('kind', '=', 'overdue')
    .where('given_on', '>', addDays(today, -notices.overdueEveryDays))
    .where('given_on', '<=', today)
    .where('loans.member_id', 'is not', null);

/** The items that have had no notice yet, or whose reminder is due. */
function findPending(db: Db, kind: NoticeKind, context: NoticeContext) {
  const { overdueEveryDays, overdueReminders } = context.notices;
  return db
    .selectFrom(itemsOf(db, kind, context))
    .innerJoin('members', 'members.id', 'item.member_id')
    .leftJoin('notices_given as given', (join) =>
      join
        .on('given.kind', '=', kind)
        .onRef('given.item_id', '=', 'item.id')
        .onRef('given.day', '=', 'item.day'),
    )
    .select(['item.id', 'item.member_id as memberId', 'item.day', 'given.round'])
    .where('members.email', 'is not', null)
    .$if(kind !== 'taken-over', (all) =>
      all.where('members.id', 'not in', selectAwaiting(db, kind)),
    )
    .$if(kind === 'overdue', (all) =>
      all.where('members.id', 'not in', selectJustReminded(db, context)),
    )
    .where((eb) => {
      const isNew = eb('given.round', 'is', null);
      if (kind !== 'overdue') return isNew;
      const isReminderDue = eb('given.given_on', '<=', addDays(context.today, -overdueEveryDays));
      return isNew.or(isReminderDue.and('given.round', '<=', overdueReminders));
    })
    .orderBy('item.member_id')
    .execute();
}

type Pending = Awaited<ReturnType<typeof findPending>>;

async function notify(
  tx: Db,
  server: MailServer,
  kind: NoticeKind,
  context: NoticeContext,
  items: Pending,
) {
  const marks = items.map(({ id, day, round }) => {
    return { kind, item_id: id, day, round: (round ?? 0) + 1, given_on: context.today };
  });
  const won = await markNotified(tx, marks);
  const marked = items.filter(({ id }) => won.has(id));
  const recipients = [...new Set(marked.map(({ memberId }) => memberId))];
  const mails =
    kind === 'taken-over'
      ? marked.map(({ id, memberId }) => ({ kind, memberId, loanId: id }))
      : recipients.map((memberId) => ({ kind, memberId }));
  await queueMail(tx, server, mails, context.now);
}

function isTimeFor(kind: NoticeKind, { now, library: { timeZone }, notices }: NoticeContext) {
  return (
    kind === 'hold-ready' || kind === 'taken-over' || hourOf(now, timeZone) >= notices.sendHour
  );
}

/** Queues the notices of one kind that have come due. Any number of servers may do so at once. */
export async function queueNotices(
  services: Services,
  kind: NoticeKind,
  stop: AbortSignal,
  { atAnyHour }: { atAnyHour: boolean },
) {
  const { database, clock } = services;
  const server = await findMailServer(database.read);
  if (!server) return;
  const context = await readNoticeContext(database.read, clock());
  if (!isMailed(context.notices, kind) || !(atAnyHour || isTimeFor(kind, context))) return;
  const pending = await database.longRead((db) => findPending(db, kind, context));
  // One member's items make one message, so they share a transaction.
  const byMember = [...groupBy(pending, ({ memberId }) => memberId).values()];
  for await (const members of inChunks(byMember, MEMBERS_PER_TRANSACTION, stop)) {
    await database.transaction((tx) => notify(tx, server, kind, context, members.flat()));
  }
}
