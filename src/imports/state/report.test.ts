import { expect, test } from 'vitest';
import { refusal } from '../../../shared/errors/refusal.ts';
import { emptyReport, showReport, tally } from './report.ts';

test('every problem is counted, but only so many are listed, with their values shortened', () => {
  const report = emptyReport();
  const problems = [{ code: 'VALUE_TOO_LONG', value: 'x'.repeat(90) }];
  const listed = tally(
    report,
    { outcomes: Array(10_001).fill({ row: 2, result: 'skipped', problems }) },
    1,
  );
  expect(report).toMatchObject({
    counts: { records: 10_001, skipped: 10_001 },
    problemCounts: { VALUE_TOO_LONG: 10_001 },
  });
  expect([listed.length, listed[0].value]).toEqual([10_000, `${'x'.repeat(79)}…`]);
});

test('a failure is shown with its sentence, also one that was stored as a sentence', () => {
  const shown = (failure) => showReport({ ...emptyReport(), failure }).failure;
  const tooMany = refusal('FILE_TOO_LARGE', 'records', { max: 250_000 });
  expect(shown(tooMany)).toEqual({
    ...tooMany,
    detail: 'The file has over 250,000 records. Split it.',
  });
  const stored = { code: 'FILE_DAMAGED', detail: 'Row 7 opens a quotation mark.' };
  expect(shown(stored)).toEqual(stored);
});
