import type { Problem } from '@lendonce/client';
import { use } from 'react';
import type { ErrorCode } from '../../../shared/errors/codes.ts';
import { SessionContext } from '../api/session.ts';
import { COMPLAINTS } from './complaints-ko.ts';
import { ERRORS_IN_KOREAN } from './errors-ko.ts';
import { currentLanguage } from './language.ts';
import { t } from './messages.ts';
import { translate } from './phrasebook.ts';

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
export function explainField(error: unknown, language: string): string {
  if ((error as Failure).problem?.code !== 'VALIDATION_FAILED') return explain(error, language);
  if (language === 'ko') return complaintInKorean(error) ?? '이 값은 쓸 수 없습니다.';
  const complaint = complaintOf(error);
  return `${/^(is|has|holds) /.test(complaint) ? 'This' : 'It'} ${complaint.replace(/\.?$/, '.')}`;
}

/** Any failure as a sentence. In English, a refusal is shown in the server's own words. */
function explain(error: unknown, language: string): string {
  const { problem: { code, detail } = {}, reason, key } = error as Failure;
  const korean = language === 'ko' && (complaintInKorean(error) ?? ERRORS_IN_KOREAN[code ?? '']);
  if (code && detail) return korean || detail;
  if (!reason) return t('common:failures.unexpected');
  return key ? t('common:failures.unsettled') : t('common:failures.unreachable');
}

export function useExplain() {
  const language = currentLanguage();
  const role = use(SessionContext)?.role;
  const isOwnAffair = language === 'en' && (role === 'member' || role === 'kiosk');
  return (error: unknown) =>
    (isOwnAffair && TO_THE_READER[(error as Failure).problem?.code as ErrorCode]) ||
    explain(error, language);
}
