import type { FastifyInstance } from 'fastify';
import type { ClockStatus } from '../../shared/api/clock.ts';
import { clocksAgree } from '../../shared/clock-tolerance.ts';
import type { Database } from '../db/database.ts';
import type { Tasks } from '../jobs/tasks.ts';
import type { Lifecycle } from '../lifecycle/steps.ts';
import { clockSection, statusOf } from '../settings/clock.ts';
import { MINUTE_MS } from '../time/days.ts';
import { recordReading } from './changes.ts';
import { findLatestInstant } from './instants.ts';
import { jumpOf } from './jumps.ts';
import { endWaits } from './repairs.ts';

/** How old the stored reading may get. Under the tolerance, which has to cover the time since. */
const STORE_AFTER_MS = 5 * MINUTE_MS;

interface Clocks {
  clock(): Date;
  /** Milliseconds from any starting point, by a clock that nobody can set. */
  uptime(): number;
}

type Log = { warn(details: object, message: string): void };

type ClockWatch = ReturnType<typeof watchClock>;

/** Compares this server's clock with the library's record of it, which all servers share. */
export function watchClock(database: Database, lifecycle: Lifecycle, clocks: Clocks, log?: Log) {
  const { clock, uptime } = clocks;
  /** The stored reading that this server last saw, and its uptime when it first saw it. */
  let known: { seenAt: string | null; uptime: number } | undefined;
  /** The clock less the uptime, which stays the same until the clock is set. */
  let offsetMs = clock().getTime() - uptime();
  let looking: Promise<ClockStatus> | undefined;

  const ranMs = () => (known ? uptime() - known.uptime : 0);

  async function store(fallback: string | undefined) {
    return database.transaction(async (tx) => {
      const before = await clockSection.lock(tx);
      const now = clock();
      const seenAt = before.seenAt ?? fallback ?? now.toISOString();
      const reading = { now, seenAt, ranMs: ranMs() };
      if (before.seenAt === null) await endWaits(tx, now);
      if (jumpOf(reading)) log?.warn({ from: seenAt, to: now }, 'the clock has jumped');
      return recordReading(tx, lifecycle, before, reading);
    });
  }

  async function look() {
    let state = await clockSection.read(database.read);
    const [now, { seenAt }] = [clock(), state];
    const offsetNowMs = now.getTime() - uptime();
    const isFresh =
      seenAt !== null &&
      now.getTime() - Date.parse(seenAt) < STORE_AFTER_MS &&
      !jumpOf({ now, seenAt, ranMs: 0 });
    if (!isFresh) state = await store(seenAt ?? (await database.longRead(findLatestInstant)));
    if (known?.seenAt !== state.seenAt) known = { seenAt: state.seenAt, uptime: uptime() };
    offsetMs = offsetNowMs;
    return statusOf(state);
  }

  const wasSet = () => !clocksAgree(clock().getTime() - uptime(), offsetMs);

  /** Looks at the clock, and says how far it can be trusted. Callers share one look. */
  async function status(): Promise<ClockStatus> {
    // A look that is under way may have read the clock before it was set.
    if (looking) await looking;
    looking ??= look().finally(() => {
      looking = undefined;
    });
    return looking;
  }

  return {
    status,
    /** Whether the clock was set since the last look. It asks nothing of the database. */
    wasSet,
  };
}

/** Looks every minute, and before a write if the clock was set, so that no loan slips in between. */
export function keepWatching(watch: ClockWatch, app: FastifyInstance, tasks: Tasks) {
  tasks.every('clock', MINUTE_MS, async () => {
    if ((await watch.status()) !== 'unconfirmed') tasks.wakeWaiting();
  });
  app.addHook('onRequest', ({ method }, _reply, done) => {
    if (method === 'GET' || !watch.wasSet()) return done();
    watch.status().then(() => done(), done);
  });
}
