import type { Generated } from 'kysely';
import type { MAIL_STATUSES } from '../../../shared/api/mail.ts';
import type { MAIL_KINDS, NOTICE_KINDS } from '../../../shared/mail-kinds.ts';
import type { Day, Instant } from './core.ts';

export type NoticeKind = (typeof NOTICE_KINDS)[number];
export type MailKind = (typeof MAIL_KINDS)[number];

export interface NoticeTables {
  /** The outbox. A message is written only as it is sent, so no name, title or link is stored. */
  mail: {
    id: Generated<number>;
    message_id: string;
    kind: MailKind;
    member_id: number | null;
    /** What a visitor typed when asking for a link. Kept only while the mail waits. */
    address: string | null;
    /** The invitation with which the visitor asked for a link to join. */
    invitation_hash: string | null;
    /** That of the page on which a link was asked for. */
    language: string | null;
    /** The loan that was taken over. */
    loan_id: number | null;
    status: Generated<(typeof MAIL_STATUSES)[number]>;
    /** Lowest first. */
    priority: number;
    attempts: Generated<number>;
    next_try_at: Instant;
    expires_at: Instant;
    error: string | null;
    created_at: Instant;
    finished_at: Instant | null;
  };
  /** The latest notice of each kind about a loan or a hold, so that none is queued twice. */
  notices_given: {
    kind: NoticeKind;
    item_id: number;
    /** The due date, or the last to collect. When it moves, the notice is given anew. */
    day: Day;
    /** 1 for the first notice about this day, 2 for its first reminder. */
    round: number;
    given_on: Day;
  };
  notice_wording: { kind: MailKind; language: string; subject: string; body: string };
}
