import { Temporal } from 'temporal-polyfill';
import { type RowProblem, rowProblem } from '../../../shared/api/import-problems.ts';
import { LOAN_ENDINGS } from '../../../shared/api/loans.ts';
import type { LoanEnding } from '../../db/tables/circulation.ts';
import type { Day } from '../../db/tables/core.ts';
import { type DateOrder, readDate } from '../../files/tables/dates.ts';
import type { TableRow } from '../../files/tables/row.ts';
import { dayOf } from '../../time/days.ts';
import { codeFault, wholeNumber } from '../reading/values.ts';
import type { LoanField } from './vocabulary.ts';

export const DATE_FIELDS: LoanField[] = ['loanedOn', 'dueOn', 'returnedOn', 'endedOn', 'foundOn'];
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;
/** How systems write "not yet". */
const NO_DATE = /^(null|n\/a|[-0/.: ]*)$/i;

export interface LoanEntry {
  row: number;
  card: string;
  barcode: string;
  loanedAt?: Date | undefined;
  dueOn?: Day | undefined;
  /** When it ended, in whichever way. */
  returnedAt?: Date | undefined;
  endedAs?: LoanEnding | undefined;
  foundAt?: Date | undefined;
  renewals?: number | undefined;
  /** Why the row is skipped, whatever the library holds. */
  fault?: RowProblem | undefined;
  problems: RowProblem[];
}

export function loanReader(order: DateOrder, timeZone: string, now: Date) {
  const starts = new Map<Day, Date>();

  /** A day stands for its start, so that a loan of today lies in the past. */
  function instantOf(text: string) {
    const day = readDate(text, order);
    if (!day) return undefined;
    if (INSTANT.test(text) && Date.parse(text)) return new Date(text);
    const start =
      starts.get(day) ??
      new Date(Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds);
    starts.set(day, start);
    return start;
  }

  function faultOfOrder({ loanedAt, dueOn, returnedAt, foundAt }: LoanEntry) {
    if (!loanedAt) return undefined;
    const isLate = loanedAt > now || (returnedAt && (loanedAt > returnedAt || returnedAt > now));
    // By UTC first, which is at most a day off and costs nothing.
    const isPastDue =
      dueOn && loanedAt.getTime() > Date.parse(dueOn) && dayOf(loanedAt, timeZone) > dueOn;
    const isFoundAmiss = foundAt && returnedAt && (foundAt < returnedAt || foundAt > now);
    return isLate || isPastDue || isFoundAmiss
      ? rowProblem('DATES_OUT_OF_ORDER', dayOf(loanedAt, timeZone))
      : undefined;
  }

  return (row: TableRow<LoanField>): LoanEntry => {
    const [card, barcode] = [row.get('card'), row.get('barcode')];
    const dates = DATE_FIELDS.map((field) => row.get(field).replace(NO_DATE, ''));
    const [loaned = '', due = '', returned = '', ended = '', found = ''] = dates;
    const returnedAt = instantOf(returned || ended);
    const ending = row.get('endedAs');
    const endedAs = returnedAt && LOAN_ENDINGS.find((name) => name === ending.toLowerCase());
    const renewed = row.get('renewals');
    const renewals = wholeNumber(renewed);
    const entry = {
      row: row.number,
      card,
      barcode,
      loanedAt: instantOf(loaned) ?? returnedAt,
      dueOn: readDate(due, order),
      returnedAt,
      endedAs,
      foundAt: endedAs === 'lost' ? instantOf(found) : undefined,
      renewals,
      problems: renewed && renewals === undefined ? [rowProblem('NUMBER_INVALID', renewed)] : [],
    };
    const unread = dates.find((text) => text && !readDate(text, order));
    const fault =
      (row.fault && rowProblem(row.fault)) ??
      codeFault(card) ??
      codeFault(barcode) ??
      (unread ? rowProblem('DATE_INVALID', unread) : faultOfOrder(entry)) ??
      (ending && !endedAs ? rowProblem('ENDING_INVALID', ending) : undefined);
    return { ...entry, fault };
  };
}
