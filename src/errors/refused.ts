import type { ErrorCode } from '../../shared/errors/codes.ts';
import type { Refusal } from '../../shared/errors/refusal.ts';

/** A refusal as one of the tagged results of a command. */
export interface Refused {
  kind: 'refused';
  refusal: Refusal;
}

export const refused = (refusal: ErrorCode | Refusal): Refused => ({
  kind: 'refused',
  refusal: typeof refusal === 'string' ? { code: refusal } : refusal,
});

export const isRefused = (result: object): result is Refused => 'refusal' in result;
