import type { Db } from '../db/db.ts';
import type { Instant } from '../db/tables/core.ts';
import type { Lifecycle } from '../lifecycle/steps.ts';
import { type ClockState, clockSection, type Doubt, statusOf } from '../settings/clock.ts';
import { DAY_MS } from '../time/days.ts';
import { futureFrom, isFuture } from '../time/future.ts';
import {
  afterRunning,
  isBackOnCourse,
  jumpOf,
  newDoubt,
  type Reading,
  wasConfirmedByMistake,
  widen,
} from './jumps.ts';
import { endWaits, forgetFutureNotices, redateFutureRecords, restartDeadlines } from './repairs.ts';

async function startLag(tx: Db, notBefore: Instant, now: Date) {
  const last = await tx.selectFrom('loans').select('id').orderBy('id', 'desc').limit(1).execute();
  return { notBefore, from: now.toISOString(), to: futureFrom(now), afterLoanId: last[0]?.id ?? 0 };
}

/** Follows a clock that is behind, and dates what it stored anew once it has jumped to catch up. */
async function followLag(tx: Db, lifecycle: Lifecycle, doubt: Doubt, reading: Reading) {
  const { now, seenAt, ranMs } = reading;
  if (!doubt.lag) return isFuture(doubt.trustedAt, now) ? startLag(tx, doubt.trustedAt, now) : null;
  if (isFuture(doubt.lag.notBefore, now)) return widen(doubt.lag, now.getTime());
  if (jumpOf(reading) === 'forward') {
    const lag = widen(doubt.lag, Date.parse(seenAt) + ranMs);
    await restartDeadlines(tx, lag, now);
    for (const steps of lifecycle) await steps.redateAfterLag?.(tx, lag, now);
  }
  return null;
}

/** Stores one look at the clock, with what follows from it. The caller holds the state's lock. */
export async function recordReading(
  tx: Db,
  lifecycle: Lifecycle,
  before: ClockState,
  reading: Reading,
): Promise<ClockState> {
  const { now, seenAt } = reading;
  const jump = jumpOf(reading);
  const wasMistaken = wasConfirmedByMistake(before.confirmedLag, reading);
  if (jump === 'back') await endWaits(tx, now);
  let doubt = before.doubt && afterRunning(before.doubt, reading);
  if (jump) {
    const trustedAt =
      doubt?.trustedAt ?? new Date(Date.parse(seenAt) + reading.ranMs).toISOString();
    const lag = wasMistaken ? before.confirmedLag : (doubt?.lag ?? null);
    doubt = { ...newDoubt(trustedAt, now), lag };
  }
  if (doubt) doubt = { ...doubt, lag: await followLag(tx, lifecycle, doubt, reading) };
  if (doubt && before.doubt && isBackOnCourse(doubt, now)) {
    await settle(tx, lifecycle, doubt, now);
    doubt = null;
  }
  const confirmedLag = wasMistaken ? null : before.confirmedLag;
  const after = { ...before, seenAt: now.toISOString(), doubt, confirmedLag };
  if (statusOf(after) === 'assumed') await forgetFutureNotices(tx, now);
  return clockSection.save(tx, after);
}

async function settle(tx: Db, lifecycle: Lifecycle, doubt: Doubt, now: Date) {
  // History that was once trusted is not rewritten on one person's word that the time is earlier.
  const redatesHistory = !isFuture(doubt.trustedAt, now);
  const correctedAt = new Date(Math.min(Date.parse(doubt.since), now.getTime()));
  const correction = { now, correctedAt, redatesHistory };
  await forgetFutureNotices(tx, now);
  if (redatesHistory) await redateFutureRecords(tx, correction);
  for (const steps of lifecycle) await steps.redateFuture?.(tx, correction);
}

/** Takes a person's word that `now` is right. Says whether that was in doubt. */
export async function confirmTime(tx: Db, lifecycle: Lifecycle, now: Date): Promise<boolean> {
  const { doubt, confirmedLag: earlier } = await clockSection.lock(tx);
  if (doubt) await settle(tx, lifecycle, doubt, now);
  const at = now.toISOString();
  const confirmedLag = doubt?.lag ?? earlier;
  await clockSection.save(tx, { seenAt: at, confirmedAt: at, doubt: null, confirmedLag });
  return doubt !== null;
}

/** Moves everything that is dated in the future to the present, however it came there. */
export async function redateAllFuture(tx: Db, lifecycle: Lifecycle, now: Date) {
  await clockSection.lock(tx);
  await settle(tx, lifecycle, newDoubt(now.toISOString(), now), now);
}

/**
 * Notes that a staff computer shows another time. Without a jump it is as likely to be the wrong
 * one, so it counts only if it is a day out, and nobody has vouched for the server within a day.
 */
export async function disputeTime(tx: Db, theirs: Date, now: Date): Promise<void> {
  const state = await clockSection.lock(tx);
  const isWithinDay = (ms: number) => Math.abs(ms - now.getTime()) < DAY_MS;
  const isVouchedFor = state.confirmedAt !== null && isWithinDay(Date.parse(state.confirmedAt));
  if (!state.doubt && (isVouchedFor || isWithinDay(theirs.getTime()))) return;
  const doubt = state.doubt ?? newDoubt(now.toISOString(), now);
  const isBehind = theirs > now;
  const lag = doubt.lag ?? (isBehind ? await startLag(tx, theirs.toISOString(), now) : null);
  await clockSection.save(tx, { ...state, doubt: { ...doubt, ranMs: 0, isDisputed: true, lag } });
}
