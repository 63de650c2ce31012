import { expect, test } from 'vitest';
import { editOf, reversals } from './changes.ts';

test('an edit holds only the values that are given and differ', () => {
  const row = { id: 1, name: 'Ada', grade: '3', group: 'A' };
  expect(editOf(row, { name: 'Ada', grade: '4', group: undefined })).toEqual({
    id: 1,
    before: { grade: '3' },
    after: { grade: '4' },
  });
  expect(editOf(row, { name: 'Ada' })).toBeUndefined();
});

test('an undo puts back only what nobody has changed since', () => {
  const edit = (id) => ({
    id,
    before: { grade: '3', group: 'A' },
    after: { grade: '4', group: 'B' },
  });
  const { back, kept } = reversals([edit(1), edit(2)], [{ id: 1, grade: '4', group: 'C' }]);
  expect([back.map(({ id, after }) => [id, after]), kept]).toEqual([[[1, { grade: '3' }]], 1]);
});
