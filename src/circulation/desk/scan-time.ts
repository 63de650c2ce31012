import type { Actor } from '../../../shared/api/access.ts';
import type { Db } from '../../db/db.ts';
import { invalid } from '../../errors/problem.ts';
import type { CallOf } from '../../http/call.ts';
import { readSettings } from '../../settings/library.ts';
import { dayStarts } from '../../time/day-starts.ts';
import { addDays } from '../../time/days.ts';
import type { Timing } from '../loans/scan-order.ts';

/** A clock's error is measured over the network, so only to within a request's time on the way. */
const CLOCK_UNCERTAINTY_MS = 2000;

function toMs(field: string, text: string): number {
  // Without a zone, the server's own would be assumed.
  const ms = /(Z|GMT|[+-]\d\d:?\d\d)$/i.test(text) ? Date.parse(text) : Number.NaN;
  if (Number.isNaN(ms)) throw invalid(field, 'instant');
  return ms;
}

/** When a scan took place by the server's clock, and never later than now. */
export function timingOf(call: CallOf<Actor, unknown, unknown, { at?: string }>): Timing {
  const { body, headers, now } = call;
  if (body.at === undefined) return { now };
  const clientTime = headers['client-time']?.toString();
  const errorMs = clientTime ? toMs('Client-Time', clientTime) - now.getTime() : 0;
  const atMs = Math.min(toMs('at', body.at) - errorMs, now.getTime());
  if (atMs < 0) throw invalid('at', 'before1970');
  const uncertaintyMs = clientTime ? CLOCK_UNCERTAINTY_MS : 0;
  return { now, scanned: { at: new Date(atMs), uncertaintyMs } };
}

/** Moves a scan back to the library's last instant of `day`. No caller's clock enters into that. */
export async function noLaterThan(db: Db, timing: Timing, day?: string): Promise<Timing> {
  if (day === undefined) return timing;
  const { now, scanned } = timing;
  const at = new Date(
    Date.parse((await dayStarts((await readSettings(db)).timeZone))(addDays(day, 1))) - 1,
  );
  return at < (scanned?.at ?? now) ? { now, scanned: { at, uncertaintyMs: 0 } } : timing;
}
