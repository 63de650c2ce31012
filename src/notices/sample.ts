import type { Language } from '../../shared/languages.ts';
import type { MailKind, NoticeKind } from '../db/tables/notices.ts';
import { translator } from '../i18n/translator.ts';
import { addDays } from '../time/days.ts';
import type { NoticeContext } from './items.ts';
import { writeSlip } from './slips.ts';
import type { Template } from './wording.ts';
import { carriesLink, fillIn } from './wording.ts';

/** A message as it would read, about a reader and a book that are made up. */
export function writeSample(
  wording: Template & { kind: MailKind; language: Language },
  { library: { libraryName: library, publicUrl }, today }: NoticeContext,
) {
  if (carriesLink(wording.kind)) {
    return fillIn(wording, { library, link: `${publicUrl ?? ''}/app/…` });
  }
  const kind = wording.kind as NoticeKind;
  const { t } = translator(wording.language);
  const [name, title] = [t('mail:sample.name'), t('mail:sample.title')];
  const daysOverdue = kind === 'overdue' ? 3 : 0;
  const book = { title, barcode: 'B000001', day: addDays(today, -daysOverdue || 2), daysOverdue };
  const member = { name, card: 'M000001', grade: '3', group: '2' };
  return writeSlip({ ...wording, kind }, library, member, [book]);
}
