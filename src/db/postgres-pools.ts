/** One each for a write, a snapshot and a single statement, any of which may wait for another. */
export const MIN_CONNECTIONS = 3;
/** Twenty for writes are room for every lane and batch of the write path at once. */
const MAX_CONNECTIONS = 34;

/** Without a limit, half of the server's free slots are left for other programs and our own jobs. */
export function poolSizes(limit: number | undefined, freeSlots: number) {
  const wanted = limit ?? Math.floor(freeSlots / 2);
  const total = Math.min(Math.max(wanted, MIN_CONNECTIONS), MAX_CONNECTIONS);
  const share = (ofMost: number) => Math.max(1, Math.floor((total * ofMost) / MAX_CONNECTIONS));
  const [reads, snapshots] = [share(6), share(4)];
  const lookups = total > MIN_CONNECTIONS ? share(4) : 0;
  return { writes: total - reads - snapshots - lookups, lookups, reads, snapshots };
}
