import { expect, test } from 'vitest';
import { areOneVolume, areOneWork, groupAlike } from './likeness.ts';

const numbered = (titles) =>
  titles.map((title, index) => ({
    id: index + 1,
    volume: null,
    author: null,
    isbn: null,
    ...title,
  }));
const EMMA = { title: 'Emma', author: 'Jane Austen', isbn: '9780141439587' };

test.for([
  { title: 'EMMA: a novel' },
  { author: 'Austen, Jane' },
  { author: null },
  { isbn: null },
])('a title that differs by %j is the same work', (change) => {
  expect(groupAlike(numbered([EMMA, { ...EMMA, ...change }]), areOneWork)).toEqual([[1, 2]]);
});

test.for([{ title: 'Persuasion' }, { author: 'Jane Smith' }, { isbn: '9780439023498' }])(
  'a title that differs by %j is another work',
  (change) => {
    expect(groupAlike(numbered([EMMA, { ...EMMA, ...change }]), areOneWork)).toEqual([]);
  },
);

test('the word for "wrote" after a Korean name is no part of the name', () => {
  const titles = ['한강 지음', '한강', '김훈 지음'].map((author) => ({ title: '흰', author }));
  expect(groupAlike(numbered(titles), areOneWork)).toEqual([[1, 2]]);
});

test('a title without an author does not join two that differ', () => {
  const titles = [null, 'Jane Austen', 'Kaoru Mori'].map((author) => ({ title: 'Emma', author }));
  expect(groupAlike(numbered(titles), areOneWork)).toEqual([[1, 2]]);
});

test('the volumes of a set stay apart', () => {
  const titles = ['v. 1', '2', 'V1'].map((volume) => ({ title: 'Set', volume }));
  expect(groupAlike(numbered(titles), areOneVolume)).toEqual([[1, 3]]);
});
