import { type Static, Type } from '@sinclair/typebox';
import type { ClockStatus } from '../../shared/api/clock.ts';
import { Instant, Nullable } from '../../shared/api/schemas.ts';
import type { Db } from '../db/db.ts';
import { DAY_MS } from '../time/days.ts';
import { settingsSection } from './section.ts';

/** A time during which the clock showed less than is known to have passed. */
const Lag = Type.Object({
  notBefore: Instant,
  /** The earliest and the latest that it showed. */
  from: Instant,
  to: Instant,
  afterLoanId: Type.Integer(),
});

const Doubt = Type.Object({
  /** The last reading before the doubt began. */
  trustedAt: Instant,
  /** The first reading after the latest jump, or `trustedAt` if there was none. */
  since: Instant,
  /** Since then, or since a staff clock last disagreed. */
  ranMs: Type.Number(),
  isDisputed: Type.Boolean(),
  lag: Nullable(Lag),
});
export type Doubt = Static<typeof Doubt>;

const ClockState = Type.Object({
  /** The latest reading by any server. */
  seenAt: Type.Union([Instant, Type.Null()], { default: null }),
  /** When a person last vouched for the time. */
  confirmedAt: Type.Union([Instant, Type.Null()], { default: null }),
  doubt: Type.Union([Doubt, Type.Null()], { default: null }),
  /** A lag that a person took for the right time, in case they were mistaken. */
  confirmedLag: Type.Union([Lag, Type.Null()], { default: null }),
});
export type ClockState = Static<typeof ClockState>;

/** Stored with the settings, so that a loan reads it in the statement that reads the rules. */
export const clockSection = settingsSection('clock', ClockState);

export function statusOf({ doubt }: ClockState): ClockStatus {
  if (!doubt) return 'confirmed';
  // One wrong laptop must not stop the work of a server whose clock never moved.
  const isRefuted = doubt.isDisputed && doubt.since !== doubt.trustedAt;
  return doubt.ranMs >= DAY_MS && !isRefuted ? 'assumed' : 'unconfirmed';
}

/** For a task that goes on after a jump, and holds back one part of its work. */
export const isTimeUnconfirmed = async (db: Db) =>
  statusOf(await clockSection.read(db)) === 'unconfirmed';
