import { expect, test } from 'vitest';
import { record } from '../../test/support/sample-files.ts';
import { neutralLeader, packRecord, subfield, unpackRecords, valuesOf } from './record.ts';

const EMMA = record('001 7', '245 10$aEmma $bA novel$aAgain');

test('subfields are found by the order of the codes, and listed in the order of the field', () => {
  const [, field] = EMMA.fields;
  expect([subfield(field, 'zba'), valuesOf(field, 'ba')]).toEqual([
    'A novel',
    ['Emma', 'A novel', 'Again'],
  ]);
});

test('packed records come back as they were', () => {
  const records = [EMMA, record('245 00$aDune')];
  expect(unpackRecords(records.map(packRecord).join(''))).toEqual(records);
});

test('a leader loses what belongs to its file', () => {
  expect(neutralLeader('01234cam  2200321 i 4500')).toBe('00000cam a2200000 i 4500');
});
