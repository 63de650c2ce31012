import { BARCODE_HEADINGS, type Vocabulary } from '../../files/tables/headings.ts';
import { CARD_HEADINGS } from '../members/vocabulary.ts';

const headings = {
  card: `${CARD_HEADINGS}, patron, borrower, member`,
  barcode: `${BARCODE_HEADINGS}, item, book`,
  loanedOn:
    'loaned at, loaned on, loaned, loan date, issuedate, issued, issued on, checkout date, checked out, checked out on, borrowed, borrowed on, date borrowed, date out, lent on, 대출일, 대출일자, 대출일시, date',
  dueOn: 'due on, due, due date, date due, return by, 반납예정일, 반납예정일자, 반납기한',
  returnedOn:
    'returned at, returned on, returned, date returned, returndate, checkin date, 반납일, 반납일자, 반납일시',
  renewals: 'renewals, renewals count, renewed, 연장횟수, 연기횟수',
};

export type LoanField = keyof typeof headings;

export const loanVocabulary: Vocabulary<LoanField> = {
  headings,
  pooled: [],
  numbered: ['card', 'barcode'],
  required: [['card'], ['barcode']],
};
