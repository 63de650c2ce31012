import { expect, test } from 'vitest';
import { LIKENESS_LENGTH, titleColumns } from './titles.ts';

const EMMA = { title: 'Émma', author: 'Jane Austen', isbn: '0-439-02349-1' };
const identityOf = (change = {}) => titleColumns({ ...EMMA, ...change }).identity;

test('case, normal form, the form of the ISBN and the publisher leave an identity as it is', () => {
  const twin = { title: ' émma'.normalize('NFD'), isbn: '9780439023498', publisher: 'Other' };
  expect(identityOf(twin)).toBe(identityOf());
});

test.for([{ volume: '2' }, { author: 'Other' }, { isbn: null }, { title: 'Émma: 2' }])(
  '%j makes another identity',
  (change) => {
    expect(identityOf(change)).not.toBe(identityOf());
  },
);

test('identities begin alike where the main title and the volume agree', () => {
  const start = (change = {}) => identityOf(change).slice(0, LIKENESS_LENGTH);
  expect(start({ title: 'The Emma: a novel', author: 'Other' })).toBe(start());
  expect(start({ volume: '2' })).not.toBe(start());
});

test('a code that is not an ISBN is kept as typed', () => {
  expect(titleColumns({ title: 'A', isbn: 'K12-345' })).toMatchObject({
    isbn: null,
    other_code: 'K12-345',
  });
});
