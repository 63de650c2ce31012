import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import { NOTICE_KINDS } from '../../shared/api/mail.ts';
import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import type { MailKind, NoticeTables } from '../db/tables/notices.ts';
import { isTimeUnconfirmed } from '../settings/clock.ts';
import { DAY_MS, MINUTE_MS } from '../time/days.ts';
import { domainOf } from './address.ts';
import type { MailServer } from './settings.ts';

/** Someone is waiting for a link, so it goes first, and is of no use much later. */
const LINK = { priority: 0, lifeMs: 60 * MINUTE_MS };
const NOTICE = { priority: 1, lifeMs: 3 * DAY_MS };

/** Longer than sending one message can take. If its server dies, another sends it after this. */
const CLAIM_MS = 5 * MINUTE_MS;
const MAX_PAUSE_MS = 60 * MINUTE_MS;
const KEEP_EXPIRED_MS = 30 * DAY_MS;
const ROWS_PER_SWEEP = 1000;

/** Stored as the error of a message that no server refused. Any other error is a server's own text. */
export const EXPIRED = 'expired';

export type Mail = Selectable<NoticeTables['mail']>;

interface NewMail {
  kind: MailKind;
  memberId?: number;
  address?: string;
  invitationHash?: string;
  language?: string | undefined;
  loanId?: number | undefined;
}

const after = (now: Date, ms: number) => new Date(now.getTime() + ms).toISOString();

/** Queues mail in the transaction that calls for it. */
export async function queueMail(tx: Db, { from }: MailServer, mails: NewMail[], now: Date) {
  if (mails.length === 0) return;
  const rows = mails.map(({ kind, memberId, address, invitationHash, language, loanId }) => {
    const { priority, lifeMs } = address ? LINK : NOTICE;
    return {
      message_id: `<${randomUUID()}@${domainOf(from)}>`,
      kind,
      member_id: memberId,
      address,
      invitation_hash: invitationHash,
      language,
      loan_id: loanId,
      priority,
      next_try_at: now.toISOString(),
      expires_at: after(now, lifeMs),
      created_at: now.toISOString(),
    };
  });
  await tx.insertRows('mail', rows).execute();
}

/** Takes the next message that is due. Of servers that reach for the same one, one gets it. */
export async function claimMail(database: Database, now: Date): Promise<Mail | undefined> {
  for (;;) {
    const due = await database.read
      .selectFrom('mail')
      .select('id')
      .where('status', '=', 'waiting')
      .where('next_try_at', '<=', now.toISOString())
      .orderBy('priority')
      .orderBy('next_try_at')
      .orderBy('id')
      .limit(1)
      // A notice would be worded by a clock that may be wrong.
      .$if(await isTimeUnconfirmed(database.read), (all) =>
        all.where('priority', '=', LINK.priority),
      )
      .executeTakeFirst();
    if (!due) return undefined;
    const claimed = await database.transaction((tx) =>
      updateWaiting(tx, due.id)
        .set((eb) => ({ next_try_at: after(now, CLAIM_MS), attempts: eb('attempts', '+', 1) }))
        .where('next_try_at', '<=', now.toISOString())
        .returningAll()
        .executeTakeFirst(),
    );
    if (claimed) return claimed;
  }
}

const updateWaiting = (tx: Db, id: number) =>
  tx.updateTable('mail').where('id', '=', id).where('status', '=', 'waiting');

/** Sent or, with a reason, given up. */
export const finishMail = (tx: Db, { id }: Mail, now: Date, error: string | null = null) =>
  updateWaiting(tx, id)
    .set({ status: error === null ? 'sent' : 'failed', error })
    .set({ address: null, finished_at: now.toISOString() })
    .execute();

export function postponeMail(tx: Db, { id, attempts }: Mail, now: Date, error: string) {
  const pauseMs = Math.min(MAX_PAUSE_MS, MINUTE_MS * 2 ** (attempts - 1));
  return updateWaiting(tx, id)
    .set({ next_try_at: after(now, pauseMs), error })
    .execute();
}

export const dropMail = (tx: Db, { id }: Mail) =>
  tx.deleteFrom('mail').where('id', '=', id).execute();

/** Queues a notice that was not sent again, under the Message-ID that it had. */
export async function retryMail(tx: Db, id: number, now: Date): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable('mail')
    .set({ status: 'waiting', finished_at: null })
    .set({ next_try_at: now.toISOString(), expires_at: after(now, NOTICE.lifeMs) })
    .where('id', '=', id)
    .where('status', '!=', 'sent')
    .where('kind', 'in', NOTICE_KINDS)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** Deletes some old entries, and says whether more may be left. */
export async function sweepMail(tx: Db, now: Date): Promise<boolean> {
  const oldest = tx.selectFrom('mail').select('id').orderBy('id').limit(ROWS_PER_SWEEP);
  const { numDeletedRows } = await tx
    .deleteFrom('mail')
    .where('id', 'in', oldest)
    .where('expires_at', '<', after(now, -KEEP_EXPIRED_MS))
    .executeTakeFirst();
  return numDeletedRows > 0;
}
