import { expect, test } from 'vitest';
import { arrange } from './places.ts';

const loan = (id, more = {}) => ({ id, returnedAt: null, renewals: 0, canUndo: false, ...more });
const hold = (id, more = {}) => ({ id, endedAt: null, canUndo: false, ...more });
const ENDED = { returnedAt: '2027-03-01T10:00:00.000Z', endedAt: '2027-03-01T10:00:00.000Z' };
const names = (places) => places.map(({ kind, id, isLate }) => `${kind} ${id}${isLate ? '+' : ''}`);

test('a fresh page has what is open or can be undone', () => {
  const loans = [loan(1, ENDED), loan(2, { ...ENDED, canUndo: true }), loan(3)];
  const holds = [hold(1), hold(2, ENDED)];
  expect(names(arrange({ loans, holds }))).toEqual(['loan 2', 'loan 3', 'hold 1']);
});

test('kept places outlast an ending, a new order and a deletion, and a new loan comes last', () => {
  const kept = arrange({ loans: [loan(1), loan(2), loan(3)], holds: [hold(4)] });
  const loans = [loan(4), loan(2, ENDED), loan(1, { renewals: 1 })];
  const places = arrange({ loans, holds: [hold(4, ENDED)] }, kept);
  expect(names(places)).toEqual(['loan 1', 'loan 2', 'loan 3', 'hold 4', 'loan 4+']);
  expect(places[0].renewals).toBe(0);
});
