import { OWN_UNDO_MINUTES } from '../../../shared/api/shelf.ts';
import type { ReasonOf } from '../../../shared/errors/refusal.ts';
import type { Channel, CirculationTables, LoanEnding } from '../../db/tables/circulation.ts';
import type { Instant } from '../../db/tables/core.ts';
import { MINUTE_MS } from '../../time/days.ts';
import type { Origin } from '../commands.ts';

type Reason = ReasonOf<'CANNOT_UNDO'>;

export interface EndedLoan {
  returnedAt: Instant | null;
  endedAs: LoanEnding | null;
  returnChannel: Channel | null;
}

export interface EndedHold {
  endedAt: Instant | null;
  cancelledBy: CirculationTables['holds']['cancelled_by'];
}

const isRecent = (at: Instant, now: Date) =>
  now.getTime() - Date.parse(at) <= OWN_UNDO_MINUTES * MINUTE_MS;

/** Why its borrower may not undo the end of a loan. Staff act as the desk, also for themselves. */
export function whyReturnStands(
  { returnedAt, endedAs, returnChannel }: EndedLoan,
  { channel, now }: Pick<Origin, 'channel' | 'now'>,
): Reason | undefined {
  if (returnedAt === null) return 'stillOut';
  if (endedAs !== null || returnChannel !== channel) return 'notYours';
  return isRecent(returnedAt, now) ? undefined : 'tooLate';
}

/** Why its member may not undo the end of a hold. */
export function whyCancellationStands(
  { endedAt, cancelledBy }: EndedHold,
  now: Date,
): Reason | undefined {
  if (endedAt === null) return 'stillHeld';
  if (cancelledBy !== 'member') return 'notYours';
  return isRecent(endedAt, now) ? undefined : 'tooLate';
}
