import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { expect, test } from 'vitest';

const lines = readdirSync('src', { recursive: true })
  .filter((file) => /(?<!\.test|\.test-d)\.ts$/.test(file))
  .flatMap((file) =>
    readFileSync(join('src', file), 'utf8')
      .split('\n')
      .filter((line) => !/^\s*(\/\/|\/?\*)/.test(line))
      .map((line) => `${file.replaceAll(sep, '/')}: ${line.trim()}`),
  );

/** Lines that match although they are in none of these places, at least one of which must match. */
function strays(pattern, ...homes) {
  const found = lines.filter((line) => pattern.test(line));
  const elsewhere = found.filter((line) => !homes.some((home) => line.startsWith(home)));
  expect(found.length).toBeGreaterThan(elsewhere.length);
  return elsewhere;
}

test.each([
  ['asks which database it is', /\bdialect\b|\bDialect\b|isPostgresUrl|'(sqlite|postgres)'/],
  ['imports a driver', /'(better-sqlite3|pg|@lendonce\/idempotency\/(better-sqlite3|pg))'/],
  ["writes one database's SQL", /\bpragma\b|sqlite_|SQLITE_|\bpg_|jsonb?_each|= any\(|lock table/],
  ['hints to a planner', /\|\| ''.*`|\+ 0(?![.\w])|\.id > 0|crossJoin|materialized|0001-01-01/],
])('nothing outside src/db %s', (_what, pattern) => {
  // The one table of storage faults knows the codes of the file system and of both databases.
  expect(strays(pattern, 'db/', 'errors/storage.ts')).toEqual([]);
});

test('only src/jobs starts workers', () => {
  expect(strays(/node:worker_threads|\bfork\(/, 'jobs/')).toEqual([]);
});

test('only src/jobs paces long work', () => {
  expect(strays(/\bsetImmediate\b/, 'jobs/', 'db/batched-lookup.ts')).toEqual([]);
});

test('only src/jobs runs work at intervals, apart from the watch over open requests', () => {
  expect(strays(/\bsetInterval\b/, 'jobs/', 'server/traffic.ts')).toEqual([]);
});
