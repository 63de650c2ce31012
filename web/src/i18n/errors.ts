import type { Problem } from '@lendonce/client';
import i18next from 'i18next';
import { describeRefusal } from '../../../shared/errors/describe.ts';
import type { Refusal } from '../../../shared/errors/refusal.ts';
import { queries, SESSION_KEY } from '../api/client.ts';
import type { Session } from '../api/session.ts';
import { HeldBackError } from '../api/writes.ts';
import { t, texts } from './messages.ts';

/** What the client's errors and an outbox entry's error have in common. */
interface Failure {
  problem?: Problem | undefined;
  reason?: string;
  key?: string | undefined;
}

/** The body field that a refusal blames, such as `settings.timeZone`. */
export const fieldOf = (error: unknown) =>
  (error as Failure | undefined)?.problem?.field as string | undefined;

/** Staff read about "this member". A reader is spoken to. */
export function isReader() {
  const role = queries.getQueryData<Session>(SESSION_KEY)?.role;
  return role === 'member' || role === 'kiosk';
}

export function explainRefusal(problem: Problem): string {
  const { code = '', detail, field, rule } = problem;
  // One that was stored before refusals named their rule says what is wrong only in its `detail`.
  const lacksRule = code === 'VALIDATION_FAILED' && field && !rule;
  if (detail && (lacksRule || !i18next.exists(`errors:${code}`))) return detail;
  const toReader: Record<string, string> = isReader() ? texts('common:toReader') : {};
  return toReader[code] ?? describeRefusal(i18next, problem as Refusal);
}

/** Any failure as a sentence. */
export function explain(error: unknown): string {
  if (error instanceof HeldBackError) return t(`common:heldBack.${error.earlier}`);
  const { problem, reason, key } = error as Failure;
  if (problem?.code) return explainRefusal(problem);
  if (!reason) return t('common:failures.unexpected');
  return t(key ? 'common:failures.unsettled' : 'common:failures.unreachable');
}
