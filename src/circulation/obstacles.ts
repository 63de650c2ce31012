import type { Static } from '@sinclair/typebox';
import type { Actor } from '../../shared/api/access.ts';
import { hasAccess, isStaff } from '../../shared/api/access.ts';
import type { Override } from '../../shared/api/obstacles.ts';
import { OVERRIDABLE } from '../../shared/api/obstacles.ts';
import type { ErrorCode } from '../../shared/errors/codes.ts';
import { Problem } from '../errors/problem.ts';

/** What the rules put in the way of a loan, a renewal or a hold. */
export type Obstacle = (typeof OVERRIDABLE)[number] | 'MEMBER_RETIRED';

export interface Refusal {
  refused: ErrorCode;
  details?: Record<string, unknown>;
}

/** Which obstacles a caller has asked to set aside, and which they may. */
export interface Leeway {
  asked: readonly Obstacle[];
  allowed: readonly Obstacle[];
}

export const NO_LEEWAY: Leeway = { asked: [], allowed: [] };
export const TAKE_OVER: readonly Obstacle[] = ['LOAN_CONFLICT'];

export function leewayOf(actor: Actor, override: Static<typeof Override> | undefined): Leeway {
  const asked = override === true ? OVERRIDABLE : override || [];
  if (isStaff(actor)) return { asked, allowed: OVERRIDABLE };
  return { asked, allowed: hasAccess(actor, 'desk') ? TAKE_OVER : [] };
}

/** The refusal, if any. It names every obstacle, so that one confirmation is enough. */
export function judge(reasons: Obstacle[], { asked, allowed }: Leeway): Refusal | undefined {
  if (reasons.length === 0) return undefined;
  const overridable = reasons.every((reason) => allowed.includes(reason));
  const standing = reasons.find((reason) => !asked.includes(reason));
  if (standing) return { refused: standing, details: { reasons, overridable } };
  if (overridable) return undefined;
  return { refused: 'FORBIDDEN', details: { reason: 'override', reasons, overridable } };
}

export function assertNoRefusal(refusal: Refusal | undefined): void {
  if (refusal) throw new Problem({ code: refusal.refused, ...refusal.details });
}
