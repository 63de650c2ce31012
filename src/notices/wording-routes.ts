import type { Static } from '@sinclair/typebox';
import type { Actor } from '../../shared/api/access.ts';
import type { WordingKey } from '../../shared/api/notices.ts';
import { LANGUAGES, type Language } from '../../shared/languages.ts';
import { MAIL_KINDS } from '../../shared/mail-kinds.ts';
import type { Db } from '../db/db.ts';
import type { MailKind, NoticeKind } from '../db/tables/notices.ts';
import { problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import type { CallOf } from '../http/call.ts';
import { assertUnchanged, editable } from '../http/editing.ts';
import { translator } from '../i18n/translator.ts';
import { addDays } from '../time/days.ts';
import { type NoticeContext, readNoticeContext } from './items.ts';
import { writeSlip } from './slips.ts';
import { carriesLink, checkWording, fillIn, readWording, type Template } from './wording.ts';

/** A message as it would read, about a reader and a book that are made up. */
function writeSample(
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

/** Whoever words a message around a link could lead it, and so an admin's account, to themselves. */
function assertMayEdit(actor: Actor, kind: MailKind) {
  if (actor.role === 'admin' || !carriesLink(kind)) return;
  throw problem('FORBIDDEN', 'linkWording');
}

async function lockWording(tx: Db, { actor, params }: CallOf<Actor, Static<typeof WordingKey>>) {
  assertMayEdit(actor, params.kind);
  await tx.lockName('wording');
  return readWording(tx, params.kind, params.language);
}

export function wordingRoutes(api: Api) {
  api.read('GET /notices/wording', async (db) => {
    const all = MAIL_KINDS.flatMap((kind) => LANGUAGES.map((code) => readWording(db, kind, code)));
    return { items: await Promise.all(all), next: null };
  });

  api.read('GET /notices/wording/:kind/:language', (db, { params }) =>
    readWording(db, params.kind, params.language),
  );

  editable(api, '/notices/wording/:kind/:language', {
    lock: lockWording,
    async save(tx, { before: { kind, language }, fields: { subject, body } }) {
      checkWording(kind, { subject, body });
      await tx
        .insertInto('notice_wording')
        .values({ kind, language, subject, body })
        .onConflict((row) => row.columns(['kind', 'language']).doUpdateSet({ subject, body }))
        .execute();
      return { value: await readWording(tx, kind, language), subjects: [] };
    },
  });

  api.write('DELETE /notices/wording/:kind/:language', async (tx, call) => {
    const { kind, language } = call.params;
    assertUnchanged(call, await lockWording(tx, call));
    await tx
      .deleteFrom('notice_wording')
      .where('kind', '=', kind)
      .where('language', '=', language)
      .execute();
    return {};
  });

  api.read('POST /notices/wording/:kind/:language/preview', async (db, { params, body, now }) => {
    checkWording(params.kind, body);
    return writeSample({ ...body, ...params }, await readNoticeContext(db, now));
  });
}
