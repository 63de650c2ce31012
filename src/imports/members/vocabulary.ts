import type { Vocabulary } from '../../files/tables/headings.ts';

export const CARD_HEADINGS =
  'card, card number, card no, library card, member card, borrower card, patron barcode, member barcode, borrower barcode, 대출자번호, 대출증번호, 회원번호, 회원증번호, 이용자번호, 카드번호, member id, member number, patron id, borrower id, student id, student number, employee id, 사번';

const headings = {
  name: 'name, full name, member name, student name, patron name, borrower name, 이름, 성명, 대출자명, 회원명, 학생명, 이용자명, student, member',
  firstName: 'first name, given name, forename, first',
  lastName: 'last name, surname, family name, last',
  card: `${CARD_HEADINGS}, barcode, 바코드`,
  email: 'email, email address, member email, mail, 이메일, 전자우편, 메일',
  language: 'language, 언어',
  category:
    'category, categorycode, member type, member type name, patron type, patron category, type, 구분, 신분, 회원구분, 대출자구분',
  grade: 'grade, grade level, year level, year group, year, 학년',
  group: 'group, class, homeroom, form, section, department, team, 반, 학급, 부서, 소속',
  number: 'number, class number, roll number, roll no, seat number, 출석번호, 번호',
  expiresOn:
    'expires on, expires, expiry, expiry date, expire date, expiration, expiration date, dateexpiry, valid until, 만료일, 만료일자, 유효기간',
  state: 'state, status, 상태',
  blockReason: 'block reason',
  previousGrade:
    'previous grade, old grade, former grade, last grade, 이전학년, 전학년, 구학년, 작년학년',
  previousGroup:
    'previous class, previous group, old class, former class, last class, previous homeroom, 이전반, 전반, 구반, 작년반',
  previousNumber: 'previous number, old number, former number, 이전번호, 전번호, 구번호, 작년번호',
};

export type MemberField = keyof typeof headings;

export const memberVocabulary: Vocabulary<MemberField> = {
  headings,
  pooled: [],
  numbered: ['card', 'grade', 'group', 'previousGrade', 'previousGroup'],
  required: [['name', 'firstName', 'lastName']],
};
