import { expect, test } from 'vitest';
import { answers, deskEntry } from '../../../../../test/support/desk-entries.ts';
import { canUndo, isUndone, scansToUndo } from './undo-rules.ts';

const { none, sent, alreadyHas } = answers;
const loan = { id: 1000, barcode: 'B1' };
const lend = (barcode, answer = none, more = {}, card = 'M1') =>
  deskEntry('checkout', { card, barcode }, answer, more);
const takeBack = (answer = none) => deskEntry('return', { barcode: 'B1' }, answer);
const numbered = (scans) => scans.map((scan, index) => ({ ...scan, id: index + 1 }));

test.for([
  ['another book', [lend('B2'), lend('B1')], [2]],
  ['the same book, unsent', [lend('B1'), lend('B2'), lend('b1')], [3, 1]],
  ['the same book, lent', [lend('B1', sent(loan)), lend('B1', alreadyHas(loan))], [2, 1]],
  ['the same book, an hour before', [lend('B1'), lend('B1', none, { addedAt: 3_600_000 })], [2]],
  ['the same book for someone else', [lend('B1', none, {}, 'M2'), lend('B1')], [2]],
  ['a loan and a return of the book', [lend('B1'), takeBack(), lend('B1')], [3]],
  [
    'a first copy by the same ISBN',
    [lend('978', sent(loan)), lend('978', sent({ ...loan, id: 1001 }))],
    [2],
  ],
  ['the same return', [takeBack(sent({ loan })), takeBack(sent({ loan: null }))], [2, 1]],
])('after %s, undoing the last scan takes back just what it should', ([, scans, ids]) => {
  const entries = numbered(scans);
  expect(scansToUndo(entries.at(-1), entries).map(({ id }) => id)).toEqual(ids);
});

test('scanning a book that the member had already leaves that loan alone', () => {
  const entry = lend('B1', alreadyHas(loan));
  expect(canUndo(entry, [entry])).toBe(false);
});

test('a scan is undone only once the server has said so, and is not undone twice', () => {
  const entry = lend('B1', sent(loan));
  const undo = (answer) => ({ id: 2, ...answer, meta: { kind: 'undo', body: {}, undoes: 1 } });
  expect(isUndone(entry, [entry, undo(none)])).toBe(false);
  expect(canUndo(entry, [entry, undo(none)])).toBe(false);
  expect(isUndone(entry, [entry, undo(sent({}))])).toBe(true);
});
