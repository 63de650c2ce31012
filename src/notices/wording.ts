import type { Language } from '../../shared/languages.ts';
import { LINK_KINDS } from '../../shared/mail-kinds.ts';
import type { Db } from '../db/db.ts';
import type { MailKind } from '../db/tables/notices.ts';
import { invalid } from '../errors/problem.ts';
import { translator } from '../i18n/translator.ts';

export interface Template {
  subject: string;
  body: string;
}

/** Librarians write these with single braces, which i18next leaves alone. */
const PLACEHOLDER = /\{([^{}\s]+)\}/g;

export const carriesLink = (kind: MailKind) => (LINK_KINDS as readonly string[]).includes(kind);

/** The first is what the message is for: it belongs in the body, once. */
const placeholdersOf = (kind: MailKind) =>
  carriesLink(kind) ? ['link', 'library'] : ['books', 'library', 'name', 'card', 'group'];

export function defaultWording(kind: MailKind, language: Language): Template {
  const { t } = translator(language);
  return { subject: t(`mail:wording.${kind}.subject`), body: t(`mail:wording.${kind}.body`) };
}

export async function readWording<Kind extends MailKind>(db: Db, kind: Kind, language: Language) {
  const custom = await db
    .selectFrom('notice_wording')
    .select(['subject', 'body'])
    .where('kind', '=', kind)
    .where('language', '=', language)
    .executeTakeFirst();
  const template = custom ?? defaultWording(kind, language);
  const isCustom = custom !== undefined;
  return { kind, language, ...template, isCustom, placeholders: placeholdersOf(kind) };
}

/** Catches a typing mistake before it is mailed to everyone. */
export function checkWording(kind: MailKind, template: Template): void {
  const known = placeholdersOf(kind);
  const main = { placeholder: `{${known[0]}}` };
  for (const field of ['subject', 'body'] as const) {
    const used = Array.from(template[field].matchAll(PLACEHOLDER), ([, name]) => String(name));
    const unknown = used.find((name) => !known.includes(name));
    if (unknown !== undefined) {
      const choices = known.map((name) => `{${name}}`).join(', ');
      throw invalid(field, 'unknownPlaceholder', { placeholder: `{${unknown}}`, choices });
    }
    const mainUses = used.filter((name) => name === known[0]).length;
    if (field === 'subject' && mainUses > 0) throw invalid(field, 'placeholderInSubject', main);
    if (field === 'body' && mainUses !== 1) throw invalid(field, 'placeholderOnce', main);
  }
}

/** In one pass, so that braces in a name or a title stay text. */
export function fillIn({ subject, body }: Template, values: Record<string, string>) {
  const fill = (text: string) => text.replace(PLACEHOLDER, (all, name) => values[name] ?? all);
  return { subject: fill(subject).replace(/\s+/g, ' ').trim(), text: fill(body) };
}
