import type { Day } from '../../db/tables/core.ts';
import { dayOf } from '../../time/days.ts';
import { type Membership, membershipObstacles } from '../borrowers.ts';
import { openDayAfter } from '../calendar.ts';
import { type Copy, isAvailable } from '../copies.ts';
import { type Policy, termsFor } from '../rules/policy.ts';

/** A waiting hold, with its member. */
export interface Waiter extends Membership {
  id: number;
  titleId: number;
  memberId: number;
}

/** By title, the first in line first. */
export type Queues = ReadonlyMap<number, readonly Waiter[]>;

/** A copy goes to the hold shelf. */
export interface SetAside {
  holdId: number;
  bookId: number;
  readyAt: Date;
  expiresOn: Day;
}

/** Whoever may not borrow this copy is passed over, and keeps their place. */
export function mayHave(policy: Policy, waiter: Waiter, copy: Copy, now: Date): boolean {
  const today = dayOf(now, policy.settings.timeZone);
  const { referenceOnly } = termsFor(policy, waiter.category, copy.type);
  return !referenceOnly && membershipObstacles(waiter, today).length === 0;
}

export function setAsideFor(policy: Policy, waiter: Waiter, copy: Copy, now: Date): SetAside {
  const { settings } = policy;
  const { holdDays } = termsFor(policy, waiter.category, copy.type);
  const expiresOn = openDayAfter(settings, dayOf(now, settings.timeZone), holdDays);
  return { holdId: waiter.id, bookId: copy.id, readyAt: now, expiresOn };
}

/** Sets an available copy aside for the next in line who has not just been served, if there is one. */
export function offer(
  policy: Policy,
  queues: Queues,
  copy: Copy,
  now: Date,
  isServed: (holdId: number) => boolean,
): SetAside | undefined {
  const queue = isAvailable(copy) ? queues.get(copy.titleId) : undefined;
  const next = queue?.find((waiter) => !isServed(waiter.id) && mayHave(policy, waiter, copy, now));
  return next && setAsideFor(policy, next, copy, now);
}

/** Offers one copy after another. The result is by hold. */
export function offerEach(policy: Policy, queues: Queues, copies: readonly Copy[], now: Date) {
  const served = new Map<number, SetAside>();
  for (const copy of copies) {
    const setAside = offer(policy, queues, copy, now, (holdId) => served.has(holdId));
    if (setAside) served.set(setAside.holdId, setAside);
  }
  return served;
}
