import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import { NOTICE_KINDS } from '../../shared/mail-kinds.ts';
import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import type { MailKind, NoticeTables } from '../db/tables/notices.ts';
import { isTimeUnconfirmed } from '../settings/clock.ts';
import { DAY_MS, MINUTE_MS } from '../time/days.ts';
import { domainOf } from './address.ts';
import type { Failure } from './failure.ts';
import { backOffMs } from './pause.ts';
import type { MailServer } from './settings.ts';

/** Someone is waiting for a link, so it goes first, and is of no use much later. */
const LINK = { priority: 0, lifeMs: 60 * MINUTE_MS };
/** A notice is given up only after this long of being refused on its own account. */
const NOTICE = { priority: 1, lifeMs: 3 * DAY_MS };

/** Longer than sending one message can take. If its server dies, another sends it after this. */
const CLAIM_MS = 5 * MINUTE_MS;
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

export const isLink = ({ priority }: Mail) => priority === LINK.priority;

/**
 * Takes the next message that is due. Of servers that reach for the same one, one gets it. Its
 * stored error is cleared meanwhile, so a waiting message that has one is in nobody's hands.
 */
export async function claimMail(
  database: Database,
  now: Date,
  { onlyNewLinks }: { onlyNewLinks: boolean },
): Promise<Mail | undefined> {
  for (;;) {
    const due = await database.read
      .selectFrom('mail')
      .select(['id', 'error'])
      .where('status', '=', 'waiting')
      .where('next_try_at', '<=', now.toISOString())
      .$if(onlyNewLinks, (all) =>
        all.where('priority', '=', LINK.priority).where('attempts', '=', 0),
      )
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
        .set({ error: null })
        .where('next_try_at', '<=', now.toISOString())
        .returningAll()
        .executeTakeFirst(),
    );
    if (claimed) return { ...claimed, error: due.error };
  }
}

const updateWaiting = (tx: Db, id: number) =>
  tx.updateTable('mail').where('id', '=', id).where('status', '=', 'waiting');

/** Sent or, with a reason, given up. */
export const finishMail = (tx: Db, { id }: Mail, now: Date, error: string | null = null) =>
  updateWaiting(tx, id)
    .set({ status: error === null ? 'sent' : 'failed', error })
    .set({ address: null, finished_at: now.toISOString() })
    .set({ expires_at: now.toISOString() })
    .execute();

/** Puts a message behind the others, so that none can block the queue. */
export function postponeMail(tx: Db, mail: Mail, now: Date, { about, reason }: Failure) {
  // The queue's own pause spaces out the tries of a connection.
  const waitMs = backOffMs(about === 'connection' ? 1 : mail.attempts);
  // Time that a notice spent waiting for the mail server is not held against it.
  const isBlameless = about === 'connection' || about === 'account' || mail.attempts === 1;
  const expires_at = isBlameless && !isLink(mail) ? after(now, NOTICE.lifeMs) : mail.expires_at;
  return updateWaiting(tx, mail.id)
    .set({ next_try_at: after(now, waitMs), expires_at, error: reason })
    .execute();
}

export const hasExpired = (mail: Mail, now: Date) => mail.expires_at <= now.toISOString();

/** Ends the wait of every message that has been tried. */
export const hurryMail = (tx: Db, now: Date) =>
  tx
    .updateTable('mail')
    .set({ next_try_at: now.toISOString() })
    .where('status', '=', 'waiting')
    .where('error', 'is not', null)
    .execute();

export const dropMail = (tx: Db, { id }: Mail) =>
  tx.deleteFrom('mail').where('id', '=', id).execute();

/** Queues a notice that was not sent again, under the Message-ID that it had. */
export async function retryMail(tx: Db, id: number, now: Date): Promise<boolean> {
  const unsent = await tx
    .selectFrom('mail')
    .select('id')
    .where('id', '=', id)
    .where('status', '!=', 'sent')
    .where('kind', 'in', NOTICE_KINDS)
    .executeTakeFirst();
  if (!unsent) return false;
  // One without an error is due already, or is being sent at this moment.
  await tx
    .updateTable('mail')
    .set({ status: 'waiting', finished_at: null })
    .set({ next_try_at: now.toISOString(), expires_at: after(now, NOTICE.lifeMs) })
    .where('id', '=', id)
    .where('error', 'is not', null)
    .execute();
  return true;
}

/** Deletes some old entries, but no notice that still waits, and says whether more may be left. */
export async function sweepMail(tx: Db, now: Date): Promise<boolean> {
  const oldest = tx
    .selectFrom('mail')
    .select('id')
    .where((eb) => eb('status', '!=', 'waiting').or('priority', '=', LINK.priority))
    .where('expires_at', '<', after(now, -KEEP_EXPIRED_MS))
    .limit(ROWS_PER_SWEEP);
  const { numDeletedRows } = await tx
    .deleteFrom('mail')
    .where('id', 'in', oldest)
    .executeTakeFirst();
  return numDeletedRows > 0;
}
