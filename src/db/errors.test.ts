import { expect, test } from 'vitest';
import { busy } from '../errors/busy.ts';
import { isDatabaseAway } from './errors.ts';

test.each([
  [{ code: 'ECONNREFUSED' }, true],
  [{ code: '57P03', severity: 'FATAL' }, true],
  [{ code: '28P01', severity: 'FATAL' }, false],
  [{ code: 'SQLITE_FULL' }, false],
])('waiting can cure %o: %s', (cause, isAway) => {
  expect(isDatabaseAway(busy('database', cause))).toBe(isAway);
});

test('a held lock, or any other error, is not a database that is away', () => {
  expect([busy('lock'), new Error('no')].map(isDatabaseAway)).toEqual([false, false]);
});
