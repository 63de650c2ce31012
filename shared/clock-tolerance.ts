/** Clocks that are this close agree. Computers that nobody sets drift by minutes. */
export const CLOCK_TOLERANCE_MS = 10 * 60 * 1000;

export const clocksAgree = (oneMs: number, otherMs: number) =>
  Math.abs(oneMs - otherMs) <= CLOCK_TOLERANCE_MS;
