import type { Db } from '../db/db.ts';
import { readPause } from './pause.ts';
import { mailSection } from './settings.ts';

/** Whether mail is going out and, if not, why and until when. */
export async function readMailStatus(db: Db, now: Date) {
  const { host, user, hasPassword } = await mailSection.read(db);
  const queue = db.selectFrom('mail').where('status', '=', 'waiting');
  // As in the list, a request for a link counts once it is more than a stranger's typing.
  const shown = queue.where((eb) => eb('address', 'is', null).or('error', 'is not', null));
  const counted = shown.select(({ fn }) => fn.countAll<number>().as('waiting'));
  const { waiting } = await counted.executeTakeFirstOrThrow();
  const idle = { isSetUp: host !== null, waiting, paused: null, nextTryAt: null };
  if (!host) return idle;
  if (user && !hasPassword) {
    return { ...idle, paused: { reason: 'passwordMissing' as const, error: null } };
  }
  const first = await shown
    .select('next_try_at')
    .orderBy('next_try_at')
    .limit(1)
    .executeTakeFirst();
  if (!first) return idle;
  const pause = await readPause(db, now);
  const soonest = pause?.isHolding ? Date.parse(pause.until) : now.getTime();
  return {
    ...idle,
    paused: pause ? { reason: pause.reason, error: pause.error } : null,
    nextTryAt: new Date(Math.max(Date.parse(first.next_try_at), soonest)).toISOString(),
  };
}
