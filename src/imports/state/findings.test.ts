import { expect, test } from 'vitest';
import { describeRowProblem, PROBLEM_CODES } from '../../../shared/api/import-problems.ts';
import { translator } from '../../i18n/translator.ts';

test('each code has a message, and each message a code', () => {
  expect(Object.keys(translator('en').getResourceBundle('en', 'imports'))).toEqual(PROBLEM_CODES);
});

test.each([
  [
    'en',
    'ISBN_INVALID',
    '12',
    '"12" is not a valid ISBN. It was kept as a code that search finds.',
  ],
  ['en', 'DATE_INVALID', '$& {{value}} <b>', '"$& {{value}} <b>" is not a date.'],
  ['ko', 'BARCODE_REPEATED', 'A1', '앞 행에 이미 나온 등록번호입니다: A1'],
  ['en', 'LOAN_REFUSED', 'Stored as a sentence.', 'The loan was refused: Stored as a sentence.'],
])('in %s, %s shows its value as it is', (language, code, value, sentence) => {
  expect(describeRowProblem(translator(language), { code, value })).toBe(sentence);
});

test("a refused loan gives the refusal in the reader's language", () => {
  const korean = translator('ko');
  expect(describeRowProblem(korean, { code: 'LOAN_REFUSED', value: 'LOAN_CONFLICT' })).toBe(
    `대출할 수 없습니다: ${korean.t('errors:LOAN_CONFLICT')}`,
  );
});
