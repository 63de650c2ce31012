/** Everything that can be said about one row. `{}` stands for the value at fault. */
const MESSAGES = {
  ALREADY_PRESENT: 'Already in the library.',
  TOTAL_ROW: 'A line of totals, not a record.',
  ROW_MISALIGNED: 'The cells do not line up with the header. Look for a missing quotation mark.',
  RECORD_DAMAGED: 'The MARC record is damaged.',
  NOT_BIBLIOGRAPHIC: 'An authority or holdings record, not a title.',
  TEXT_GARBLED: 'Some letters of "{}" could not be read. Check the encoding.',
  VALUE_TOO_LONG: '"{}" is too long.',
  VALUE_SHORTENED: '"{}" is too long, and was cut short.',
  NUMBER_INVALID: '"{}" is no number, so it was left out.',
  NUMBER_ROUNDED: 'A spreadsheet has rounded {}. Format the column as text and export it again.',
  DATE_INVALID: '"{}" is no date.',
  TITLE_MISSING: 'There is no title.',
  TITLE_RENAMED: 'The library has edited or merged this title. It was taken for "{}".',
  ISBN_ROUNDED: 'A spreadsheet has rounded the ISBN to {}, so it was left empty.',
  ISBN_INVALID: '"{}" is no valid ISBN. It was kept as a code that search finds.',
  COPIES_INVALID: '"{}" is no number of copies from 0 to 1,000.',
  COPIES_UNLISTED: 'The row counts {} copies but has fewer barcodes. Only those were added.',
  BARCODE_REPEATED: 'Barcode {} is on an earlier row.',
  BARCODE_TAKEN: 'Barcode {} belongs to a book with another title.',
  BARCODE_IS_CARD: "Barcode {} is also a member's card, which a scanner cannot tell apart.",
  NAME_MISSING: 'There is no name.',
  MEMBER_REPEATED: '{} is on an earlier row.',
  CARD_IS_BARCODE: "Card {} is also a book's barcode, which a scanner cannot tell apart.",
  CARD_TAKEN: 'Card {} was given to someone else during the import.',
  NAME_CHANGED: 'Card {} had another name. Check that it is the same person.',
  EMAIL_INVALID: '"{}" is no e-mail address, so it was left out.',
  STAFF_UNCHANGED: '{} is a staff account, which an import never changes.',
  TWIN_ROW: '{} is in the same class on an earlier row, and was taken for another person.',
  BOOK_NOT_FOUND: 'No book has the barcode "{}".',
  MEMBER_NOT_FOUND: 'No member has the card "{}".',
  BOOK_ON_LOAN: 'Book {} is already on another loan.',
  LOAN_REFUSED: 'The loan was refused: {}',
  DATES_OUT_OF_ORDER: 'The loan starts on {}, which is in the future or after its end.',
} as const;

export type ProblemCode = keyof typeof MESSAGES;
export const PROBLEM_CODES = Object.keys(MESSAGES) as ProblemCode[];

export interface RowProblem {
  code: ProblemCode;
  value: string;
}

const MAX_VALUE_LENGTH = 80;

export const problem = (code: ProblemCode, value = ''): RowProblem => ({
  code,
  value:
    value.length > MAX_VALUE_LENGTH
      ? `${[...value.slice(0, MAX_VALUE_LENGTH)].slice(0, -1).join('')}…`
      : value,
});

export const describeProblem = ({ code, value }: RowProblem) =>
  MESSAGES[code].replace('{}', () => value);
