import type { Question } from '../../../shared/api/imports.ts';
import { problem } from '../../errors/problem.ts';
import { detectFormat } from '../../files/format.ts';
import { MAX_RECORDS } from '../../files/limits.ts';
import type { Batch } from '../../files/source.ts';
import { DateOrderEvidence } from '../../files/tables/dates.ts';
import type { Vocabulary } from '../../files/tables/headings.ts';
import type { TableRow } from '../../files/tables/row.ts';
import { openTable } from '../../files/tables/table.ts';
import type { Reading } from './importer.ts';

/** Opens a table, with whatever must be asked about its sheets and columns. */
export async function openList<Field extends string>(
  { source, options }: Pick<Reading, 'source' | 'options'>,
  vocabulary: Vocabulary<Field>,
) {
  const format = await detectFormat(source);
  if (format !== 'csv' && format !== 'xlsx') {
    throw problem('FORMAT_UNSUPPORTED', 'marcAsList');
  }
  const table = await openTable(source, format, vocabulary, options);
  const layout = { ...table.layout, fields: Object.keys(vocabulary.headings) };
  const questions: Question[] = [];
  if (table.encodingChoices) questions.push({ about: 'encoding', choices: table.encodingChoices });
  else if (table.missing) questions.push({ about: 'columns', missing: table.missing });
  else if (table.rivalSheets.length > 1) {
    questions.push({ about: 'sheet', choices: table.rivalSheets });
  }
  return { layout, questions, rows: table.rows };
}

/** Visits every record, and refuses a file that has none or too many. */
export async function survey<Item>(
  batches: AsyncIterable<Batch<Item>>,
  visit: (item: Item) => void,
  limit = MAX_RECORDS,
) {
  let count = 0;
  for await (const { items } of batches) {
    count += items.length;
    if (count > limit) {
      throw problem('FILE_TOO_LARGE', 'records', { max: limit });
    }
    for (const item of items) visit(item);
  }
  if (count === 0) throw problem('FILE_EMPTY', 'headerOnly');
}

/** Surveys a list and learns how it orders its dates, or what to ask about them. */
export async function surveyDates<Field extends string>(
  rows: AsyncIterable<Batch<TableRow<Field>>>,
  fields: Field[],
  { dateOrder }: Reading['options'],
  limit?: number,
) {
  const evidence = new DateOrderEvidence();
  const visit = (row: TableRow<Field>) => {
    if (row.fault || dateOrder) return;
    for (const field of fields) evidence.add(row.number, row.get(field));
  };
  await survey(rows, visit, limit);
  const { order = 'ymd', doubt } = evidence.verdict();
  const questions: Question[] = doubt ? [{ about: 'dateOrder', ...doubt }] : [];
  return { order: dateOrder ?? order, questions };
}
