import { expect, test } from 'vitest';
import { frozen } from '../../../test/support/lending-facts.ts';
import { timeOfScan } from './scan-order.ts';

const now = new Date(9000);
const latest = frozen(new Map([[1, 5000]]));
const timeOf = (ms, uncertaintyMs, bookId = 1, earlier = []) =>
  timeOfScan(
    frozen({ now, scanned: { at: new Date(ms), uncertaintyMs } }),
    bookId,
    latest,
    frozen(earlier),
  )?.getTime();

test('a scan that names no time happens now', () => {
  expect(timeOfScan({ now }, 1, new Map([[1, 99_000]]))).toBe(now);
});

test("a scan keeps its time unless it is before its own copy's latest", () => {
  expect([timeOf(6000, 0), timeOf(5000, 0), timeOf(4999, 0), timeOf(1, 0, 2)]).toEqual([
    6000,
    5000,
    undefined,
    1,
  ]);
});

test("a scan that is behind by no more than its clock's uncertainty follows the latest", () => {
  expect([timeOf(3000, 2000), timeOf(2999, 2000)]).toEqual([5000, undefined]);
});

test('earlier scans of the batch count', () => {
  const earlier = [{ copy: { id: 1 }, at: new Date(7000) }];
  expect([timeOf(6000, 0, 1, earlier), timeOf(6000, 0, 2, earlier)]).toEqual([undefined, 6000]);
});
