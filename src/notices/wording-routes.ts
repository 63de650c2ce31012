import type { Static } from '@sinclair/typebox';
import type { Actor } from '../../shared/api/access.ts';
import { MAIL_KINDS } from '../../shared/api/mail.ts';
import type { WordingKey } from '../../shared/api/notices.ts';
import { LANGUAGES } from '../../shared/languages.ts';
import type { Db } from '../db/db.ts';
import type { MailKind } from '../db/tables/notices.ts';
import { problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import type { CallOf } from '../http/call.ts';
import { assertUnchanged, editable } from '../http/editing.ts';
import { readNoticeContext } from './items.ts';
import { writeSample } from './sample.ts';
import { carriesLink, checkWording, readWording } from './wording.ts';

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
