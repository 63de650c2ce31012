import type { ClockStatus } from '../../shared/api/clock.ts';

/** Any task that is not listed waits while the time is unconfirmed. */
const NEEDS: Record<string, 'nothing' | 'a look' | 'confirmation'> = {
  clock: 'nothing',
  imports: 'nothing',
  'index members': 'nothing',
  'clear erased': 'nothing',
  stocktakes: 'nothing',
  // These go on, and hold back one part: rotation, expiry and notices.
  backup: 'a look',
  holds: 'a look',
  'send mail': 'a look',
  forget: 'confirmation',
};

/** Says whether a background task may have its turn. */
export async function mayRun(task: string, clockStatus: () => Promise<ClockStatus>) {
  const needs = NEEDS[task];
  if (needs === 'nothing') return true;
  const status = await clockStatus();
  if (needs === 'a look') return true;
  return needs === 'confirmation' ? status === 'confirmed' : status !== 'unconfirmed';
}
