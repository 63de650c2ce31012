import { expect, test } from 'vitest';
import { TableRow } from './row.ts';

const SHAPE = {
  places: new Map([['barcode', [1, 0]]]),
  numbered: ['barcode'],
  width: 3,
  separator: ',',
};
const rowOf = (...cells) => new TableRow({ number: 2, cells }, SHAPE);

test.each([
  [['', 'Grand total', '1,200'], 'TOTAL_ROW'],
  [['합계', '12권'], 'TOTAL_ROW'],
  [['총 계: 12명'], 'TOTAL_ROW'],
  [['Total', 'Ann Lee'], undefined],
  [['Total Recall', '12'], undefined],
  [['a', 'b', 'c', 'd'], 'ROW_MISALIGNED'],
  [['a', 'b', 'c', ' '], undefined],
])('the row %j has the fault %s', (cells, fault) => {
  expect(rowOf(...cells).fault).toBe(fault);
});

test('a field is read from its most trusted column that holds anything', () => {
  expect([rowOf('A', '12.0').get('barcode'), rowOf('A', ' ').get('barcode')]).toEqual(['12', 'A']);
});
