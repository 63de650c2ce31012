import type { CatalogueField } from '../../../../../src/imports/catalogue/vocabulary.ts';
import type { LoanField } from '../../../../../src/imports/loans/vocabulary.ts';
import type { MemberField } from '../../../../../src/imports/members/vocabulary.ts';
import { defineWords, useWords } from '../../../language/words.ts';
import { BOOK_FIELDS } from '../../books/words/fields.ts';

const FIELDS = defineWords<Record<CatalogueField | MemberField | LoanField, string>>(
  {
    ...BOOK_FIELDS.en,
    subtitle: 'Subtitle',
    otherCode: 'ISSN or other code',
    state: 'Status',
    lost: 'Is lost',
    withdrawn: 'Is withdrawn',
    name: 'Name',
    firstName: 'First name',
    lastName: 'Last name',
    card: 'Card number',
    email: 'E-mail',
    category: 'Category',
    grade: 'Grade',
    group: 'Class or group',
    number: 'Number in class',
    expiresOn: 'Expiry date',
    blockReason: 'Reason for block',
    previousGrade: "Last year's grade",
    previousGroup: "Last year's class",
    previousNumber: "Last year's number",
    loanedOn: 'Loan date',
    dueOn: 'Due date',
    returnedOn: 'Return date',
    renewals: 'Renewals',
  },
  {
    ...BOOK_FIELDS.ko,
    subtitle: '부제목',
    otherCode: 'ISSN 등 다른 번호',
    state: '상태',
    lost: '분실 여부',
    withdrawn: '제적 여부',
    name: '이름',
    firstName: '이름(성 제외)',
    lastName: '성',
    card: '회원증 번호',
    email: '이메일',
    category: '회원 구분',
    grade: '학년',
    group: '반·소속',
    number: '출석 번호',
    expiresOn: '만료일',
    blockReason: '정지 사유',
    previousGrade: '이전 학년',
    previousGroup: '이전 반',
    previousNumber: '이전 번호',
    loanedOn: '대출일',
    dueOn: '반납 예정일',
    returnedOn: '반납일',
    renewals: '연장 횟수',
  },
);

export function useFieldName() {
  const names: Record<string, string> = useWords(FIELDS);
  return (field: string) => names[field] ?? field;
}
