import type { TSchema } from '@sinclair/typebox';
import { type RowProblem, rowProblem } from '../../../shared/api/import-problems.ts';
import { Code } from '../../../shared/api/schemas.ts';
import { isRounded } from '../../files/tables/cells.ts';

const longest = (schema: TSchema): number => schema.maxLength ?? schema.anyOf[0].maxLength;

/** The text within the length that the API allows, so that what is imported can be edited. */
export function fitted(text: string | null | undefined, schema: TSchema, problems: RowProblem[]) {
  if (!text) return null;
  if (text.includes('\ufffd')) problems.push(rowProblem('TEXT_GARBLED', text));
  const limit = longest(schema);
  if (text.length <= limit) return text;
  problems.push(rowProblem('VALUE_SHORTENED', text));
  return text.slice(0, limit).replace(/\p{Surrogate}$/u, '');
}

/** Why a barcode or card cannot be kept exactly, if it cannot. */
export function codeFault(code: string) {
  if (isRounded(code)) return rowProblem('NUMBER_ROUNDED', code);
  if (code.includes('\ufffd')) return rowProblem('TEXT_GARBLED', code);
  return code.length > longest(Code) ? rowProblem('VALUE_TOO_LONG', code) : undefined;
}

/** A count as people and spreadsheets write it: `3`, `3.0`, `1,000`, `3권`, `2 copies`. */
export function wholeNumber(text: string) {
  const spelling = /^\+?(\d{1,3}[,. ']\d{3}|\d{1,6})(?:[.,]00?)? ?\p{L}*\.?$/u;
  const digits = text.normalize('NFKC').match(spelling)?.[1];
  return digits === undefined ? undefined : Number(digits.replace(/\D/, ''));
}
