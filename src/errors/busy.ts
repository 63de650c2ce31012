import { IdempotencyError } from '@lendonce/idempotency';
import type { ReasonOf } from '../../shared/errors/refusal.ts';
import { inEnglish } from './problem.ts';

type Reason = ReasonOf<'BUSY'>;

/** Unlike a `Problem`, this is never taken for a write's answer: it rolls back, and frees the key. */
export const busy = (reason: 'lock' | 'queue' | 'database', cause?: unknown) =>
  new IdempotencyError('BUSY', inEnglish({ code: 'BUSY', reason }), { reason, cause });

/** Why work was turned away for now, where it was. */
export const busyReason = (error: unknown): Reason | undefined =>
  error instanceof IdempotencyError ? error.reason : undefined;
