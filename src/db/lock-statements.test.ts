import { expect, test } from 'vitest';
import { lockStatements } from './lock-statements.ts';

const locksIn = ({ sql }) =>
  Array.from(
    sql.matchAll(/wanted_(\w+) as \(.*?order by id for ([a-z ]+)/g),
    ([, table, how]) => `${table}: ${how}`,
  );

test('rows are locked in one order, however they are asked for', () => {
  const { take } = lockStatements({ loans: [4], copies: [3], titles: [2], members: [1] });
  expect(locksIn(take)).toEqual([
    'members: no key update',
    'titles: no key update',
    'books: update',
    'loans: no key update',
  ]);
  expect(take.values).toEqual([[1], [2], [3], [4]]);
});

test('a shared copy is locked without its title', () => {
  expect(locksIn(lockStatements({ sharedCopies: [3] }).take)).toEqual(['books: key share']);
});

test('only rows that are found through others are looked for again, and without a lock', () => {
  expect(lockStatements({ members: [1], titles: [2], loans: [4] }).recheck).toBeUndefined();
  for (const locks of [
    { copies: [3] },
    { holds: [5] },
    { queuesOf: [1] },
    { titles: [2], allCopies: true },
  ]) {
    expect(locksIn(lockStatements(locks).recheck)).toEqual([]);
  }
});

test('empty lists lock nothing', () => {
  expect(lockStatements({ members: [], copies: [], allCopies: true })).toBeUndefined();
});
