import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ERROR_STATUS } from '../shared/errors/codes.ts';

const FILES = [
  ...readdirSync('locales/en/web').map((name) => `web/${name}`),
  'errors.json',
  'validation.json',
  'storage.json',
];

const read = (tag, file) => JSON.parse(readFileSync(`locales/${tag}/${file}`, 'utf8'));

/** Each message as its key and its placeholders. Of a plural, only the form that all languages have. */
const outline = (tree, prefix = '') =>
  Object.entries(tree).flatMap(([key, text]) => {
    if (typeof text !== 'string') return outline(text, `${prefix}${key}.`);
    const names = new Set(text.match(/(?<=\{\{)\w+/g));
    return key.endsWith('_one') ? [] : [`${prefix}${key} ${[...names].sort()}`];
  });

test.for(FILES)('the Korean %s has the messages and placeholders of the English', (file) => {
  expect(outline(read('ko', file)).sort()).toEqual(outline(read('en', file)).sort());
});

test('every error code of the server, and no other, has a Korean sentence', () => {
  const codes = Object.keys(read('ko', 'errors.json')).map((key) => key.replace(/_[a-z].*/, ''));
  expect([...new Set(codes)].sort()).toEqual(Object.keys(ERROR_STATUS).sort());
});
