import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const SRC = new URL('../../src/', import.meta.url);
const FILES = readdirSync(SRC, { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /(?<!\.test|\.test-d)\.ts$/.test(file) && !file.startsWith('db/migrations/'))
  .sort();

const read = (file) => readFileSync(new URL(file, SRC), 'utf8');
const filesWith = (pattern) => FILES.filter((file) => pattern.test(read(file)));

test('only the loan store writes loans', () => {
  const builder = /(insert\w+|updateTable|deleteFrom|addRows)\((\s*\w+,)?\s*'(active_)?loans\b/;
  const text = /(insert into|update|delete from)\s+(active_)?loans\b/;
  expect(filesWith(new RegExp(`${builder.source}|${text.source}`))).toEqual(
    ['due-dates', 'finds', 'history', 'lends', 'returns', 'undo'].map(
      (name) => `circulation/store/${name}.ts`,
    ),
  );
});

test('members, titles, copies and loans are locked only through `lock`', () => {
  const ofOtherRows = /links|imports\/.*store|stocktake/;
  const lockers = filesWith(/\.locking\(|\bfor (no key update|key share|update)\b/);
  expect(lockers.filter((file) => !ofOtherRows.test(file))).toEqual([]);
});

test('nothing that the service imports from circulation knows of HTTP', () => {
  const reached = new Set(['circulation/service.ts']);
  for (const file of reached) {
    for (const [, path] of read(file).matchAll(/from '(\.[^']+)'/g)) {
      const target = new URL(path, new URL(file, SRC)).href.replace(SRC.href, '');
      expect(target, file).not.toMatch(/^http\//);
      if (target.startsWith('circulation/')) reached.add(target);
    }
  }
  expect(reached).toContain('circulation/store/lends.ts');
});
