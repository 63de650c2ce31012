const POLL_MS = 15_000;

/** For the staff's lists, which other desks add to. */
export const POLLING = { pollMs: () => POLL_MS };
