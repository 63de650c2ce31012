import type { Db } from '../db/db.ts';
import type { NoticeKind } from '../db/tables/notices.ts';
import type { Services } from '../http/services.ts';
import { availableLanguage } from '../i18n/translator.ts';
import type { Mail } from '../mail/outbox.ts';
import { type LinkRequest, makeLinks } from '../members/mailed-links.ts';
import { selectMembers } from '../members/queries.ts';
import { readSettings } from '../settings/library.ts';
import { itemsOf, readNoticeContext } from './items.ts';
import { markSent } from './marks.ts';
import { isMailed } from './settings.ts';
import { findBooks, writeSlip } from './slips.ts';
import { fillIn, readWording } from './wording.ts';

/** Writes a queued message at the last moment: a book that has come back meanwhile is not in it. */
export function composeMail({ database, clock }: Services, mail: Mail) {
  const { kind, address: email, invitation_hash: invitationHash } = mail;
  if (email === null) return composeNotice(database.read, kind as NoticeKind, mail, clock());
  const request = {
    kind: kind as LinkRequest['kind'],
    email,
    invitationHash,
    memberId: mail.member_id,
  };
  return database.transaction((tx) => composeLink(tx, request, mail.language, clock()));
}

async function composeNotice(db: Db, kind: NoticeKind, mail: Mail, now: Date) {
  const member = await selectMembers(db).where('id', '=', mail.member_id).executeTakeFirst();
  const context = await readNoticeContext(db, now);
  if (!member?.email || !isMailed(context.notices, kind)) return undefined;
  // Read before the books, so that nothing is marked as sent that the message does not list.
  const items =
    kind === 'taken-over'
      ? []
      : await db
          .selectFrom(itemsOf(db, kind, context))
          .select(['item.id', 'item.day'])
          .where('item.member_id', '=', member.id)
          .execute();
  const about = { memberIds: [member.id], loanId: mail.loan_id };
  const books = (await findBooks(db, kind, context, about)).get(member.id);
  if (!books?.length) return undefined;
  const { libraryName, language } = context.library;
  const wording = await readWording(db, kind, availableLanguage(member.language ?? language));
  const slip = writeSlip(wording, libraryName, member, books);
  const onSent = (tx: Db) => markSent(tx, { ...mail, kind }, items, context.today);
  return { senderName: libraryName, to: member.email, ...slip, onSent };
}

async function composeLink(tx: Db, request: LinkRequest, askedIn: string | null, now: Date) {
  const made = await makeLinks(tx, request, now);
  if (!made) return undefined;
  const { libraryName: library, language } = await readSettings(tx);
  const wording = await readWording(
    tx,
    made.kind,
    availableLanguage(made.language ?? askedIn ?? language),
  );
  const isShared = made.links.length > 1;
  const link = made.links.map(({ name, url }) => (isShared ? `${name}\n${url}` : url)).join('\n\n');
  return { senderName: library, to: made.to, ...fillIn(wording, { library, link }) };
}
