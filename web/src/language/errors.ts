import type { Problem } from '@lendonce/client';
import { use } from 'react';
import type { ErrorCode } from '../../../src/http/codes/index.ts';
import { SessionContext } from '../api/session.ts';
import { COMPLAINTS } from './complaints-ko.ts';
import { ERRORS_IN_KOREAN } from './errors-ko.ts';
import { type Language, useLanguage } from './language.ts';
import { translate } from './phrasebook.ts';
import { defineWords } from './words.ts';

const WORDS = defineWords(
  {
    unreachable: 'The server cannot be reached. Check the connection and try again.',
    unsettled:
      'No answer came, so this may or may not be done. Try again: it will not happen twice.',
    unexpected: 'Something went wrong. Reload the page and try again.',
  },
  {
    unreachable: '서버에 연결할 수 없습니다. 네트워크를 확인하고 다시 시도해 주세요.',
    unsettled: '응답이 없어 처리 여부를 알 수 없습니다. 다시 시도해도 두 번 처리되지 않습니다.',
    unexpected: '문제가 생겼습니다. 새로 고침한 뒤 다시 시도해 주세요.',
  },
);

/** The server speaks of "this member". A reader is spoken to. */
const TO_THE_READER: Partial<Record<ErrorCode, string>> = {
  ALREADY_BORROWED: 'You already have a copy of this title.',
  ALREADY_HELD: 'You already have a hold on this title.',
  HOLD_LIMIT_REACHED: 'You have as many holds as the library allows.',
  LOAN_LIMIT_REACHED: 'You have as many books as the library allows.',
  MEMBER_BLOCKED: 'Your card is blocked.',
  MEMBER_EXPIRED: 'Your membership has expired.',
  MEMBER_SUSPENDED: 'You cannot borrow for now, because a book came back late.',
  NOT_HOLDABLE: 'This title has no copy that you could borrow.',
};

/** What the client's errors and an outbox entry's error have in common. */
interface Failure {
  problem?: Problem | undefined;
  reason?: string;
  key?: string | undefined;
}

/** The body field that a refusal blames, such as `settings.timeZone`. */
export const fieldOf = (error: unknown) =>
  (error as Failure | undefined)?.problem?.field as string | undefined;

/** What a refusal says of that field, without its name. */
const complaintOf = (error: unknown) =>
  ((error as Failure).problem?.detail ?? '')
    .replace(`${fieldOf(error)} `, '')
    .replace('NOT', 'not');

/** Undefined for a failure that blames no field, or in words that have no Korean. */
export const complaintInKorean = (error: unknown) =>
  fieldOf(error) && translate(complaintOf(error), COMPLAINTS);

/** `name must not be blank` reads `It must not be blank.` under the field that it is about. */
export function explainField(error: unknown, language: Language): string {
  if ((error as Failure).problem?.code !== 'VALIDATION_FAILED') return explain(error, language);
  if (language === 'ko') return complaintInKorean(error) ?? '이 값은 쓸 수 없습니다.';
  const complaint = complaintOf(error);
  return `${/^(is|has|holds) /.test(complaint) ? 'This' : 'It'} ${complaint.replace(/\.?$/, '.')}`;
}

/** Any failure as a sentence. In English, a refusal is shown in the server's own words. */
function explain(error: unknown, language: Language): string {
  const { problem: { code, detail } = {}, reason, key } = error as Failure;
  const korean = language === 'ko' && (complaintInKorean(error) ?? ERRORS_IN_KOREAN[code ?? '']);
  if (code && detail) return korean || detail;
  if (!reason) return WORDS[language].unexpected;
  return key ? WORDS[language].unsettled : WORDS[language].unreachable;
}

export function useExplain() {
  const { language } = useLanguage();
  const role = use(SessionContext)?.role;
  const isOwnAffair = language === 'en' && (role === 'member' || role === 'kiosk');
  return (error: unknown) =>
    (isOwnAffair && TO_THE_READER[(error as Failure).problem?.code as ErrorCode]) ||
    explain(error, language);
}
