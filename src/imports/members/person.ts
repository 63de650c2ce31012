import { type RowProblem, rowProblem } from '../../../shared/api/import-problems.ts';
import { MemberFields } from '../../../shared/api/members.ts';
import { LANGUAGES } from '../../../shared/languages.ts';
import { type DateOrder, readDate } from '../../files/tables/dates.ts';
import type { TableRow } from '../../files/tables/row.ts';
import { anyOf, startingWith, wordsFor } from '../../files/tables/words.ts';
import { isEmail } from '../../mail/address.ts';
import { codeFault, fitted, wholeNumber } from '../reading/values.ts';
import type { MemberField } from './vocabulary.ts';

type Row = TableRow<MemberField>;

/** Where in a school someone is. What is undefined was not said. */
export interface Place {
  grade?: string | null | undefined;
  group?: string | null | undefined;
  number?: number | null | undefined;
}

/** One row of a roster. Without details it is skipped, for the problems given. */
export interface Person {
  row: number;
  card: string;
  details?: Details;
  previous?: Place | undefined;
  isRetired?: boolean;
  problems: RowProblem[];
}

export type Details = NonNullable<ReturnType<typeof detailsOf>>;

const { retired, blocked } = wordsFor('memberStates');
const [RETIRED, BLOCKED] = [startingWith(retired), startingWith(blocked)];
const { before, after } = wordsFor('classes');
const CLASS_WORD = new RegExp(`^${anyOf(before)}|${anyOf(after)}$`);
const EAST_ASIAN = /^[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+$/u;

/** It may come second, as in the export's "retired and blocked". */
const saysBlocked = (state: string) =>
  [state, ...state.split(/\P{Cased}/u)].some((part) => BLOCKED.test(part));

function nameOf(row: Row) {
  const [name, last] = [row.get('name'), row.get('lastName')];
  // Beside a surname, "Name" heads the given name.
  if (name && (row.get('firstName') || name.includes(last))) return name;
  const first = name || row.get('firstName');
  return EAST_ASIAN.test(last + first) ? last + first : `${first} ${last}`.trim();
}

function detailsOf(row: Row, order: DateOrder, problems: RowProblem[]) {
  const fit = (text: string, field: keyof MemberFields) =>
    fitted(text, MemberFields.properties[field], problems) ?? undefined;
  const checked = <T>(
    field: MemberField,
    read: (text: string) => T | undefined,
    code: RowProblem['code'],
  ) => {
    const text = row.get(field);
    const value = text ? read(text) : undefined;
    if (text && value === undefined) problems.push(rowProblem(code, text));
    return value;
  };
  const name = fit(nameOf(row), 'name');
  if (!name) return undefined;
  return {
    name,
    email: checked(
      'email',
      (text) => (isEmail(text) ? fit(text, 'email') : undefined),
      'EMAIL_INVALID',
    ),
    language: LANGUAGES.find((code) => code.toLowerCase() === row.get('language').toLowerCase()),
    category: fit(row.get('category'), 'category'),
    grade: fit(row.get('grade'), 'grade'),
    group: fit(row.get('group'), 'group'),
    number: checked('number', wholeNumber, 'NUMBER_INVALID'),
    expiresOn: checked('expiresOn', (text) => readDate(text, order), 'DATE_INVALID'),
    blocked: saysBlocked(row.get('state')) || row.get('blockReason') !== '' || undefined,
    blockReason: fit(row.get('blockReason'), 'blockReason'),
  };
}

function previousOf(row: Row): Place | undefined {
  const grade = row.get('previousGrade') || undefined;
  const group = row.get('previousGroup') || undefined;
  return (grade ?? group)
    ? { grade, group, number: wholeNumber(row.get('previousNumber')) }
    : undefined;
}

export function personFromRow(row: Row, order: DateOrder): Person {
  const card = row.get('card');
  const unread = (why: RowProblem) => ({ row: row.number, card, problems: [why] });
  const fault = row.fault ? rowProblem(row.fault) : codeFault(card);
  if (fault) return unread(fault);
  const problems: RowProblem[] = [];
  const details = detailsOf(row, order, problems);
  if (!details) return unread(rowProblem('NAME_MISSING'));
  const isRetired = RETIRED.test(row.get('state'));
  return { row: row.number, card, details, previous: previousOf(row), isRetired, problems };
}

export const nameKey = (name: string) => name.normalize('NFKC').toLowerCase().replace(/\s/g, '');

/** `3`, `03`, `3학년` and `Grade 3` are one grade. */
export const plainLabel = (text: string | null | undefined) =>
  nameKey(text ?? '')
    .replace(CLASS_WORD, '')
    .replace(/^0+(?=\d)/, '');

/** Whether a member is where a row says, as far as the row says anything. */
export const isAt = (member: Place, { grade, group, number }: Place) =>
  (!grade || plainLabel(grade) === plainLabel(member.grade)) &&
  (!group || plainLabel(group) === plainLabel(member.group)) &&
  (!number || !member.number || number === member.number);
