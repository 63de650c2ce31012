import { CLOCK_TOLERANCE_MS } from '../../shared/clock-tolerance.ts';
import type { Instant } from '../db/tables/core.ts';
import type { Doubt } from '../settings/clock.ts';
import { DAY_MS } from '../time/days.ts';
import { isFuture } from '../time/future.ts';

/** A computer may be off or asleep over a long weekend without a question being asked. */
const LONGEST_PAUSE_MS = 4 * DAY_MS;

/** A jump of this size is a clock being put right, and no holiday. */
const LONGEST_HOLIDAY_MS = 120 * DAY_MS;

/** After this much use, a time that was confirmed stands. */
const MISTAKE_NOTICED_MS = 7 * DAY_MS;

/** One look at the clock. */
export interface Reading {
  now: Date;
  /** The stored reading before it. */
  seenAt: Instant;
  /** How long this server has run since then, by a clock that nobody can set. */
  ranMs: number;
}

export function jumpOf({ now, seenAt, ranMs }: Reading): 'back' | 'forward' | undefined {
  if (isFuture(seenAt, now)) return 'back';
  return now.getTime() - Date.parse(seenAt) - ranMs > LONGEST_PAUSE_MS ? 'forward' : undefined;
}

/** Whether the clock stands where it would after an ordinary pause, as once it is put right. */
export const isBackOnCourse = ({ trustedAt, isDisputed }: Doubt, now: Date) =>
  !isDisputed && jumpOf({ now, seenAt: trustedAt, ranMs: 0 }) === undefined;

/** Whether a clock that was far behind, and was confirmed all the same, has just caught up. */
export function wasConfirmedByMistake(lag: Doubt['lag'], reading: Reading) {
  if (!lag || jumpOf(reading) !== 'forward' || isFuture(lag.notBefore, reading.now)) return false;
  const seenMs = Date.parse(reading.seenAt);
  const wasFarBehind = Date.parse(lag.notBefore) - seenMs > LONGEST_HOLIDAY_MS;
  return wasFarBehind && seenMs - Date.parse(lag.from) < MISTAKE_NOTICED_MS;
}

export const newDoubt = (trustedAt: Instant, now: Date): Doubt => ({
  trustedAt,
  since: now.toISOString(),
  ranMs: 0,
  isDisputed: false,
  lag: null,
});

/** Servers that run side by side count their time once. */
export function afterRunning(doubt: Doubt, { now, seenAt, ranMs }: Reading): Doubt {
  const passedMs = Math.max(0, now.getTime() - Date.parse(seenAt));
  return { ...doubt, ranMs: doubt.ranMs + Math.min(ranMs, passedMs) };
}

/** Takes in a reading, and whatever the clock may show before the next one is stored. */
export function widen(lag: NonNullable<Doubt['lag']>, atMs: number) {
  const from = Math.min(Date.parse(lag.from), atMs);
  const to = Math.max(Date.parse(lag.to), atMs + CLOCK_TOLERANCE_MS);
  return { ...lag, from: new Date(from).toISOString(), to: new Date(to).toISOString() };
}
