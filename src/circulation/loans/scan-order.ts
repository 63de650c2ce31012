import type { ReviewReason } from '../../../shared/api/desk-reviews.ts';
import type { Origin, ScanTime } from '../commands.ts';

type Timed = Pick<Origin, 'now'> & { scanned?: ScanTime | undefined };

/** When each copy was last lent or taken back, in milliseconds. */
export type LatestScans = ReadonlyMap<number, number>;

/** A scan that waits for staff. `memberId` is null for a return. */
export interface LateScan {
  kind: 'late';
  reason: ReviewReason;
  command: Timed & Pick<Origin, 'actorId'>;
  bookId: number;
  memberId: number | null;
}

/**
 * The time to record, or undefined where the copy has been scanned since: before this batch, or
 * `earlier` in it.
 */
export function timeOfScan(
  { now, scanned }: Timed,
  bookId: number,
  latest: LatestScans,
  earlier: readonly { copy: { id: number }; at: Date }[] = [],
): Date | undefined {
  if (!scanned) return now;
  const inBatch = earlier.filter(({ copy }) => copy.id === bookId).map(({ at }) => at.getTime());
  const latestMs = Math.max(latest.get(bookId) ?? -Infinity, ...inBatch);
  // After a small step back of the clock, a scan that is made now is still the latest.
  const behindMs = Math.min(latestMs, now.getTime()) - scanned.at.getTime();
  if (latestMs <= scanned.at.getTime()) return scanned.at;
  return behindMs <= scanned.uncertaintyMs ? new Date(latestMs) : undefined;
}
