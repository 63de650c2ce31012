import { type ClockState, statusOf } from '../settings/clock.ts';

/** The rules give a reader the benefit of the doubt about the clock. */
export interface TimeDoubt {
  trustedAt: Date;
  isAssumedRight: boolean;
}

export const timeDoubtOf = (state: ClockState): TimeDoubt | undefined =>
  state.doubt
    ? { trustedAt: new Date(state.doubt.trustedAt), isAssumedRight: statusOf(state) === 'assumed' }
    : undefined;

/** The instant by which to judge lateness: days that the clock has jumped over do not count. */
export const forLateness = (at: Date, doubt?: TimeDoubt) =>
  doubt && !doubt.isAssumedRight && doubt.trustedAt < at ? doubt.trustedAt : at;

/** The instant by which to judge a suspension: one that had ended does not come back. */
export const forSuspension = (at: Date, doubt?: TimeDoubt) =>
  doubt && doubt.trustedAt > at ? doubt.trustedAt : at;
