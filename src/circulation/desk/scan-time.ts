import type { Db } from '../../db/db.ts';
import type { Day } from '../../db/tables/core.ts';
import { invalid } from '../../errors/problem.ts';
import { readSettings } from '../../settings/library.ts';
import { dayStarts } from '../../time/day-starts.ts';
import { addDays } from '../../time/days.ts';
import type { ScanTime } from '../commands.ts';

/** A clock's error is measured over the network, so only to within a request's time on the way. */
const CLOCK_UNCERTAINTY_MS = 2000;

function toMs(field: string, text: string): number {
  // Without a zone, the server's own would be assumed.
  const ms = /(Z|GMT|[+-]\d\d:?\d\d)$/i.test(text) ? Date.parse(text) : Number.NaN;
  if (Number.isNaN(ms)) throw invalid(field, 'instant');
  return ms;
}

/** When a scan took place by the server's clock, and never later than now. */
export function scanTimeOf(
  at: string | undefined,
  clientTime: unknown,
  now: Date,
): ScanTime | undefined {
  if (at === undefined) return undefined;
  const errorMs = clientTime ? toMs('Client-Time', String(clientTime)) - now.getTime() : 0;
  const atMs = Math.min(toMs('at', at) - errorMs, now.getTime());
  if (atMs < 0) throw invalid('at', 'before1970');
  return { at: new Date(atMs), uncertaintyMs: clientTime ? CLOCK_UNCERTAINTY_MS : 0 };
}

/** Moves a scan back to the library's last instant of `day`. No caller's clock enters into that. */
export async function noLaterThan(
  db: Db,
  day: Day | undefined,
  scanned: ScanTime | undefined,
  now: Date,
) {
  if (day === undefined) return scanned;
  const startOf = await dayStarts((await readSettings(db)).timeZone);
  const at = new Date(Date.parse(startOf(addDays(day, 1))) - 1);
  return at < (scanned?.at ?? now) ? { at, uncertaintyMs: 0 } : scanned;
}
