import { expect, test } from 'vitest';
import { NOW } from '../../../test/support/lending-facts.ts';
import { scanTimeOf } from './scan-time.ts';

test('a scan has the time that it names, up to now', () => {
  expect(scanTimeOf(undefined, undefined, NOW)).toBeUndefined();
  expect(scanTimeOf('2027-03-01T18:00+09:00', undefined, NOW)).toEqual({
    at: new Date('2027-03-01T09:00Z'),
    uncertaintyMs: 0,
  });
  expect(scanTimeOf('2030-01-01T00:00Z', undefined, NOW).at).toEqual(NOW);
});

test("the error of the caller's clock is taken off", () => {
  expect(scanTimeOf('2027-03-01T14:30Z', '2027-03-01T15:00Z', NOW)).toEqual({
    at: new Date('2027-03-01T11:30Z'),
    uncertaintyMs: 2000,
  });
});

test.for([
  ['2027-03-01T10:00', undefined, 'at', 'instant'],
  ['2027-03-01T10:00Z', 'noon', 'Client-Time', 'instant'],
  ['1969-12-31T23:59Z', undefined, 'at', 'before1970'],
])('%s by a clock that says %s is refused', ([at, clientTime, field, rule]) => {
  const refusal = expect.objectContaining({ field, rule });
  expect(() => scanTimeOf(at, clientTime, NOW)).toThrow(expect.objectContaining({ refusal }));
});
