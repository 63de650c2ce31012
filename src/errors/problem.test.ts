import { expect, test } from 'vitest';
import { ERROR_STATUS } from '../../shared/errors/codes.ts';
import { describeRefusal } from '../../shared/errors/describe.ts';
import { invalidField, refusal } from '../../shared/errors/refusal.ts';
import { english, translator } from '../i18n/translator.ts';
import { Problem } from './problem.ts';

const inKorean = (refused) => describeRefusal(translator('ko'), refused);

test('every code has a message, and every message has a code', () => {
  const keys = Object.keys(english().getResourceBundle('en', 'errors'));
  const codes = new Set(keys.map((key) => key.replace(/_[a-z].*/, '')));
  expect([...codes].sort()).toEqual(Object.keys(ERROR_STATUS).sort());
  expect(keys).toEqual(expect.arrayContaining([...codes]));
});

test('one refusal reads in each language, with its parameters', () => {
  const tooLong = invalidField('name', 'maxLength', { count: 200 });
  expect(new Problem(tooLong).message).toBe('name: Enter at most 200 characters.');
  expect(inKorean(tooLong)).toBe('200자까지 입력할 수 있습니다.');
});

test('a reason that this version does not know reads as its code', () => {
  expect(inKorean({ code: 'LOAN_CONFLICT', reason: 'newer' })).toBe('이미 대출 중인 책입니다.');
});

test('advice about the storage follows the refusal', () => {
  expect(new Problem({ ...refusal('BUSY', 'database'), storage: 'full' }).message).toBe(
    'The database is not available. The disk is full. Free some space on it.',
  );
});

test.each(['$t(errors:BUSY)', '{{barcode}}', '<b>&', "$& $' $1"])('%s stays text', (barcode) => {
  const { message } = new Problem(refusal('BARCODE_TAKEN', 'barcode', { barcode }));
  expect(message).toBe(`Another book has the barcode ${barcode}.`);
});
