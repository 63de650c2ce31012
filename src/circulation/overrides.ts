import type { Static } from '@sinclair/typebox';
import { type Actor, hasAccess, isStaff } from '../../shared/api/access.ts';
import { OVERRIDABLE, type Override } from '../../shared/api/obstacles.ts';
import { type Refused, refused } from '../errors/refused.ts';

/** What the rules put in the way of a loan, a renewal or a hold. */
export type Obstacle = (typeof OVERRIDABLE)[number] | 'MEMBER_RETIRED';

/** Which obstacles a caller has asked to set aside, and which they may. */
export interface Overrides {
  asked: readonly Obstacle[];
  allowed: readonly Obstacle[];
}

export const NO_OVERRIDES: Overrides = { asked: [], allowed: [] };
export const TAKE_OVER: readonly Obstacle[] = ['LOAN_CONFLICT'];

export function overridesOf(
  actor: Actor,
  override: Static<typeof Override> | undefined,
): Overrides {
  const asked = override === true ? OVERRIDABLE : override || [];
  if (isStaff(actor)) return { asked, allowed: OVERRIDABLE };
  return { asked, allowed: hasAccess(actor, 'desk') ? TAKE_OVER : [] };
}

/** The refusal, if any. It names every obstacle, so that one confirmation is enough. */
export function judge(reasons: Obstacle[], { asked, allowed }: Overrides): Refused | undefined {
  if (reasons.length === 0) return undefined;
  const overridable = reasons.every((reason) => allowed.includes(reason));
  const code = reasons.find((reason) => !asked.includes(reason));
  if (code) return refused({ code, reasons, overridable });
  if (overridable) return undefined;
  return refused({ code: 'FORBIDDEN', reason: 'override', reasons, overridable });
}

export const toOverridesColumn = (codes: readonly string[]) =>
  codes.length > 0 ? [...new Set(codes)].join(' ') : null;

export const fromOverridesColumn = (column: string | null) => column?.split(' ') ?? [];
