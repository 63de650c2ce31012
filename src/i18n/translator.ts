import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInstance, type i18n } from 'i18next';
import type { Language } from '../../shared/languages.ts';
import { FALLBACK_LANGUAGE, LANGUAGES } from '../../shared/languages.ts';
import { localesFolder } from '../installation/files.ts';

/** A stored language, or the fallback where its folder has been removed. */
export const availableLanguage = (stored: string): Language =>
  LANGUAGES.find((tag) => tag === stored) ?? FALLBACK_LANGUAGE;

/** A language's namespaces. Those of the screens are in a folder of their own, and are left out. */
function readMessages(language: string) {
  const folder = join(localesFolder(), language);
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  const read = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  return Object.fromEntries(files.map((name) => [basename(name, '.json'), read(name)]));
}

const translators = new Map<string, i18n>();

/** The server's words in a language, which is read when it is first needed. */
export function translator(language: Language): i18n {
  const known = translators.get(language);
  if (known) return known;
  const languages = [...new Set([language, FALLBACK_LANGUAGE])];
  const instance = createInstance();
  void instance.init({
    lng: language,
    fallbackLng: FALLBACK_LANGUAGE,
    resources: Object.fromEntries(languages.map((tag) => [tag, readMessages(tag)])),
    initAsync: false,
    // That cache is keyed by every parameter of a message, so on a server it would grow for ever.
    cacheInBuiltFormats: false,
    // Messages are plain text. Whoever puts one into a page escapes it there.
    interpolation: { escapeValue: false },
  });
  translators.set(language, instance);
  return instance;
}

/** For what programs and operators read: the API's `detail`, logs and the command line. */
export const english = () => translator(FALLBACK_LANGUAGE);
