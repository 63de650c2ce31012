import { CLOCK_TOLERANCE_MS } from '../../shared/clock-tolerance.ts';
import type { Instant } from '../db/tables/core.ts';

/** Anything stored as having happened after this was dated by a clock that disagrees with ours. */
export const futureFrom = (now: Date): Instant =>
  new Date(now.getTime() + CLOCK_TOLERANCE_MS).toISOString();

export const isFuture = (instant: Instant, now: Date) =>
  Date.parse(instant) > now.getTime() + CLOCK_TOLERANCE_MS;
