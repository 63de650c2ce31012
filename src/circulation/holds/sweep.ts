import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import type { Api } from '../../http/api.ts';
import { inChunks } from '../../jobs/chunks.ts';
import { readSettings } from '../../settings/library.ts';
import { dayOf } from '../../time/days.ts';
import { idsOf } from '../by-id.ts';
import { endHolds } from './ending.ts';
import { READY, titlesOfHolds } from './hold.ts';
import { servableHolds } from './pull-list.ts';
import { serveFromShelves } from './queue.ts';

const SWEEP_INTERVAL_MS = 60_000;
/** Few enough that no checkout waits long behind a step. */
const STEP = 100;

async function selectUncollected(db: Db, now: Date) {
  const today = dayOf(now, (await readSettings(db)).timeZone);
  return (afterId: number) =>
    db
      .selectFrom('holds')
      .select('id')
      .where('status', '=', READY)
      .where('expires_on', '<', today)
      .where('id', '>', afterId)
      .orderBy('id')
      .limit(STEP);
}

async function expire(tx: Db, ids: number[], now: Date) {
  // Asked again under the lock: another server may have been here first.
  const query = (await selectUncollected(tx, now))(0).where(tx.oneOf('id', ids));
  const still = idsOf(await query.execute());
  await endHolds(tx, still, 'expired', now);
}

/** Expires uncollected holds and, on unstaffed shelves, gives new copies to those who wait. */
export function sweepHolds({ services: { database, clock, every } }: Api) {
  async function inSteps(
    stop: AbortSignal,
    find: (afterId: number) => { execute(): Promise<{ id: number }[]> },
    work: (tx: Db, ids: number[]) => Promise<void>,
  ) {
    const next = (last?: { id: number }) => find(last?.id ?? 0).execute();
    for await (const holds of inChunks(next, STEP, stop)) {
      await database.transaction(async (tx) => {
        await lock(tx, { holds: idsOf(holds), allCopies: true });
        await work(tx, idsOf(holds));
      });
    }
  }

  every('holds', SWEEP_INTERVAL_MS, async (stop) => {
    const { read } = database;
    await inSteps(stop, await selectUncollected(read, clock()), (tx, ids) =>
      expire(tx, ids, clock()),
    );
    if (!(await readSettings(read)).unstaffed) return;
    await inSteps(
      stop,
      (afterId) =>
        servableHolds(read).where('holds.id', '>', afterId).orderBy('holds.id').limit(STEP),
      async (tx, ids) => serveFromShelves(tx, await titlesOfHolds(tx, ids), clock()),
    );
  });
}
