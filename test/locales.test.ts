import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ERROR_STATUS } from '../shared/errors/codes.ts';
import { FALLBACK_LANGUAGE, LANGUAGES } from '../shared/languages.ts';

const PLURAL_FORM = /_(zero|one|two|few|many|other)$/;

const filesOf = (tag) =>
  readdirSync(`locales/${tag}`, { recursive: true })
    .filter((file) => file.endsWith('.json'))
    .sort();

const read = (tag, file) => JSON.parse(readFileSync(`locales/${tag}/${file}`, 'utf8'));

/** Each message as `[key, text]`. A list is one message, since its length is up to the language. */
const messagesIn = (tree, prefix = '') =>
  Object.entries(tree).flatMap(([key, value]) =>
    value.constructor === Object
      ? messagesIn(value, `${prefix}${key}.`)
      : [[prefix + key, String(value)]],
  );

/** Both i18next's `{{name}}` and the librarians' `{name}`. A form such as "one" may omit its count. */
function outline([key, text]) {
  const names = new Set(text.match(/\{\{?\w+/g));
  if (PLURAL_FORM.test(key) && !key.endsWith('_other')) names.delete('{{count');
  return `${key} ${[...names].sort()}`;
}

/** The source's messages, with the plural forms that a language has in place of its own. */
function expectedIn(tag, file) {
  const { pluralCategories } = new Intl.PluralRules(tag).resolvedOptions();
  return messagesIn(read(FALLBACK_LANGUAGE, file)).flatMap(([key, text]) => {
    if (!PLURAL_FORM.test(key)) return [[key, text]];
    if (!key.endsWith('_other')) return [];
    return pluralCategories.map((form) => [key.replace(PLURAL_FORM, `_${form}`), text]);
  });
}

const FILES = filesOf(FALLBACK_LANGUAGE);

test('no two files share a namespace', () => {
  expect(new Set(FILES.map((file) => basename(file))).size).toBe(FILES.length);
});

describe.for(LANGUAGES)('locales/%s', (tag) => {
  test('has the files of the English, and no others', () => {
    expect(filesOf(tag)).toEqual(FILES);
  });

  test.for(FILES)('%s has the English keys and placeholders, in its own plural forms', (file) => {
    const found = messagesIn(read(tag, file)).map(outline);
    expect(found.sort()).toEqual(expectedIn(tag, file).map(outline).sort());
  });

  test('has a sentence for every error code of the server, and for no other', () => {
    const codes = Object.keys(read(tag, 'errors.json')).map((key) => key.replace(/_[a-z].*/, ''));
    expect([...new Set(codes)].sort()).toEqual(Object.keys(ERROR_STATUS).sort());
  });

  test('starts the school year on a day that every year has', () => {
    const day = `2001-${read(tag, 'reports.json').usualSchoolYearStart}`;
    expect(new Date(day).toJSON()).toBe(`${day}T00:00:00.000Z`);
  });
});
