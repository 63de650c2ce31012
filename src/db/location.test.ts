import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { fileOf, filesOf, isMissing } from './location.ts';

test.each(['postgres://db/library', 'PostgreSQL://db/library'])('%s is no file', (url) => {
  expect([fileOf(url), filesOf(url), isMissing(url)]).toEqual([undefined, [], false]);
});

test('anything else is a path', () => {
  const file = resolve('postgres.db');
  expect(fileOf('postgres.db')).toBe(file);
  expect(filesOf('postgres.db')).toEqual([`${file}-wal`, `${file}-shm`, file]);
  expect(isMissing('postgres.db')).toBe(true);
});
