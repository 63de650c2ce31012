import { Temporal } from 'temporal-polyfill';
import { NOTICE_KINDS } from '../../shared/mail-kinds.ts';
import type { NoticeKind } from '../db/tables/notices.ts';
import { problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import type { Task } from '../jobs/tasks.ts';
import { hurryMail } from '../mail/outbox.ts';
import { endPause } from '../mail/pause.ts';
import { findMailServer } from '../mail/settings.ts';
import { readMailStatus } from '../mail/status.ts';
import { addDays, hourOf, MINUTE_MS } from '../time/days.ts';
import { type NoticeContext, readNoticeContext } from './items.ts';
import { queueNotices } from './queueing.ts';

const QUEUE_INTERVALS_MS: Record<NoticeKind, number> = {
  'due-soon': 15 * MINUTE_MS,
  overdue: 15 * MINUTE_MS,
  'hold-ready': 2 * MINUTE_MS,
  'taken-over': 2 * MINUTE_MS,
};

function nextSendHour({ now, today, library: { timeZone }, notices }: NoticeContext) {
  if (!notices.dueSoon && !notices.overdue) return null;
  const day = hourOf(now, timeZone) < notices.sendHour ? today : addDays(today, 1);
  const plainTime = { hour: notices.sendHour };
  const next = Temporal.PlainDate.from(day).toZonedDateTime({ timeZone, plainTime });
  return new Date(next.epochMilliseconds).toISOString();
}

/** Queues notices as they come due, and at once when staff ask. */
export function scheduleNotices(api: Api, delivery: Task) {
  const { services } = api;
  const asked = new Set<NoticeKind>();

  const tasks = NOTICE_KINDS.map((kind) =>
    services.every(`queue ${kind}`, QUEUE_INTERVALS_MS[kind], async (stop) => {
      const isAsked = asked.delete(kind);
      // The request that woke this task holds the lock until it has committed.
      if (isAsked) await services.database.transaction((tx) => tx.lockName('send now'));
      await queueNotices(services, kind, stop, { atAnyHour: isAsked });
      if (isAsked) delivery.wake();
    }),
  );

  api.read('GET /mail/status', async (db, { now }) => {
    const status = await readMailStatus(db, now);
    const canSend = (await findMailServer(db)) !== undefined;
    return {
      ...status,
      nextNoticesAt: canSend ? nextSendHour(await readNoticeContext(db, now)) : null,
    };
  });

  api.write('POST /mail/send', async (tx, { now }) => {
    if (!(await findMailServer(tx))) throw problem('MAIL_NOT_SET_UP', 'incomplete');
    await tx.lockName('send now');
    await hurryMail(tx, now);
    await endPause(tx);
    for (const kind of NOTICE_KINDS) asked.add(kind);
    for (const task of [...tasks, delivery]) task.wake();
    return { value: {}, subjects: [] };
  });
}
