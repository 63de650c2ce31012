import { expect, test } from 'vitest';
import { Ledger } from './ledger.ts';
import { planCatalogue } from './plan.ts';

const copy = (barcode = null) => ({ barcode, callNumber: null, type: null, location: null });
const entry = (identity, ...copies) => ({ title: { identity }, copies, problems: [] });

function outcomesOf(entries, held) {
  const facts = {
    titles: new Map(),
    books: new Map(),
    cardKeys: new Set(),
    unlisted: new Map(),
    ...held,
  };
  const { outcomes } = planCatalogue(entries, facts, new Ledger(), false);
  return outcomes.map(({ result, problems }) => problems[0]?.code ?? result);
}

test('books without barcodes are counted against those that the library has', () => {
  const held = { titles: new Map([['emma', { id: 1 }]]), unlisted: new Map([['emma', 2]]) };
  expect(outcomesOf(Array(3).fill(entry('emma', copy())), held)).toEqual([
    'ALREADY_PRESENT',
    'ALREADY_PRESENT',
    'added',
  ]);
});

test("a barcode is used once, and never taken from another title's book", () => {
  const held = { books: new Map([['T1', { identity: 'older' }]]) };
  const entries = ['A1', 'a1', 't1'].map((barcode) => entry('emma', copy(barcode)));
  expect(outcomesOf(entries, held)).toEqual(['added', 'BARCODE_REPEATED', 'BARCODE_TAKEN']);
});
