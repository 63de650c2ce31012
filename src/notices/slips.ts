import type { Static } from '@sinclair/typebox';
import type { Member } from '../../shared/api/members.ts';
import type { Slip } from '../../shared/api/notices.ts';
import type { Placed } from '../../shared/class-name.ts';
import type { Language } from '../../shared/languages.ts';
import { daysOverdue } from '../circulation/calendar.ts';
import type { Db } from '../db/db.ts';
import type { NoticeKind } from '../db/tables/notices.ts';
import { translator } from '../i18n/translator.ts';
import { classOrLeaver } from '../members/leavers.ts';
import { itemsOf, type NoticeContext } from './items.ts';
import { fillIn, type Template } from './wording.ts';

type SlipBook = Static<typeof Slip>['books'][number];

/** The books that a kind of notice is about, by member, the most urgent first. */
export async function findBooks(
  db: Db,
  kind: NoticeKind,
  context: NoticeContext,
  { memberIds, loanId }: { memberIds: number[]; loanId?: number | null },
) {
  let query = db
    .selectFrom(itemsOf(db, kind, context))
    .innerJoin('books', 'books.id', 'item.book_id')
    .innerJoin('titles', 'titles.id', 'books.title_id')
    .select(['item.member_id', 'title', 'volume', 'barcode', 'item.day'])
    .where(db.oneOf('item.member_id', memberIds));
  if (loanId) query = query.where('item.id', '=', loanId);
  const rows = await query.orderBy('item.day').orderBy('item.id').execute();
  const books = new Map(memberIds.map((id) => [id, [] as SlipBook[]]));
  for (const { member_id, title, volume, barcode, day } of rows) {
    books.get(member_id)?.push({
      title: volume ? `${title} ${volume}` : title,
      barcode,
      day,
      daysOverdue: kind === 'overdue' ? daysOverdue(context.library, day, context.now) : 0,
    });
  }
  return books;
}

/** A formatter is slow to make. */
const dayFormats: Partial<Record<Language, Intl.DateTimeFormat>> = {};

function inWords(day: string, language: Language) {
  dayFormats[language] ??= new Intl.DateTimeFormat(language, {
    dateStyle: 'long',
    timeZone: 'UTC',
  });
  return dayFormats[language].format(new Date(day));
}

function bookLine(kind: NoticeKind, language: Language, book: SlipBook) {
  const { t } = translator(language);
  const values = {
    book: `- ${book.title} (${book.barcode})`.replace(/\s+/g, ' '),
    day: inWords(book.day, language),
  };
  if (kind === 'taken-over') return values.book;
  if (book.daysOverdue > 0)
    return t('mail:bookLine.overdue', { ...values, count: book.daysOverdue });
  return t(kind === 'hold-ready' ? 'mail:bookLine.collect' : 'mail:bookLine.due', values);
}

/** The subject and text of one member's notice. */
export function writeSlip(
  wording: Template & { kind: NoticeKind; language: Language },
  library: string,
  member: Pick<Member, 'name' | 'card'> & Placed,
  books: SlipBook[],
) {
  return fillIn(wording, {
    library,
    name: member.name,
    card: member.card,
    group: classOrLeaver(member, wording.language),
    books: books.map((book) => bookLine(wording.kind, wording.language, book)).join('\n'),
  });
}
