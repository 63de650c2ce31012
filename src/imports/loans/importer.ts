import { readSettings } from '../../settings/library.ts';
import { CompactCounts } from '../reading/compact-counts.ts';
import type { Importer, Reading } from '../reading/importer.ts';
import { openList, survey, surveyDates } from '../reading/list.ts';
import { inSteps } from '../reading/steps.ts';
import { DATE_FIELDS, loanReader } from './entry.ts';
import { planLoans } from './plan.ts';
import { loanVocabulary } from './vocabulary.ts';

/** Each is compared with its book's whole history, so few go into a step. */
const LOAN_WEIGHT = 5;

export async function openLoans(reading: Reading): Promise<Importer> {
  const { layout, rows, ...list } = await openList(reading, loanVocabulary);
  if (list.questions.length > 0) return { layout, questions: list.questions };
  const { order, questions } = await surveyDates(rows(), DATE_FIELDS, reading.options);
  if (questions.length > 0) return { layout, questions };
  const { timeZone } = await readSettings(reading.db);
  const read = loanReader(order, timeZone, reading.now);
  const fields = layout.columns.map(({ field }) => field);
  if (fields.includes('returnedOn') && !fields.includes('dueOn')) {
    // Many lists head the due day "return date". Taken for returns, overdue books would be lost.
    let isAnyAhead = false;
    await survey(rows(), (row) => {
      isAnyAhead ||= (read(row).returnedAt ?? reading.now) > reading.now;
    });
    if (isAnyAhead) return { layout, questions: [{ about: 'columns', missing: ['dueOn'] }] };
  }
  const seen = new CompactCounts();
  const steps = inSteps(
    rows(),
    (db, items) => planLoans(db, items.map(read), seen, timeZone),
    () => LOAN_WEIGHT,
  );
  return { layout, steps };
}
