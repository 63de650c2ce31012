import { expect, test } from 'vitest';
import { readingsOf, toLatinKeys } from './scan-readings.ts';

test.for([
  ['ㅠ000001', 'b000001'],
  ['드0042', 'em0042'],
  ['닭', 'ekfr'],
  ['ㅘ', 'hk'],
  ['B1', 'B1'],
])('%s was typed with the keys %s', ([scan, keys]) => {
  expect(toLatinKeys(scan)).toBe(keys);
});

test.for([
  ['B1', []],
  ['\u0002B1\r', ['B1']],
  [']C0B1', ['B1']],
  ['*B1*', ['B1']],
  ['a123b', ['123']],
  ['9780439023498 51299', ['9780439023498']],
  [']A0*B1*', ['*B1*', 'B1']],
])('%j is read as itself first, and then as %j', ([scan, others]) => {
  expect(readingsOf(scan)).toEqual([scan, ...others]);
});
