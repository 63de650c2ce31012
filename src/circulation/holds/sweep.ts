import type { Hold } from '../../../shared/api/holds.ts';
import { idsOf } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import type { Api } from '../../http/api.ts';
import { inChunks } from '../../jobs/chunks.ts';
import { isTimeUnconfirmed } from '../../settings/clock.ts';
import { readSettings, readToday } from '../../settings/library.ts';
import { endHolds } from './ending.ts';
import { findHolds, READY, selectHolds } from './hold.ts';
import { allowForClosures } from './pickup.ts';
import { servableHolds } from './pull-list.ts';
import { serveFromShelves } from './queue.ts';

const SWEEP_INTERVAL_MS = 60_000;
/** Few enough that no checkout waits long behind a step. */
const STEP = 100;

/** Expires uncollected holds and, on unstaffed shelves, gives new copies to those who wait. */
export function sweepHolds({ services: { database, clock, every } }: Api) {
  const { read } = database;

  /** `work` gets the holds as they are under the lock: another server may have been here first. */
  async function inSteps(
    due: ReturnType<typeof selectHolds>,
    stop: AbortSignal,
    work: (tx: Db, holds: Hold[]) => Promise<unknown>,
  ) {
    const inOrder = due.orderBy('holds.id').limit(STEP);
    const next = ({ id } = { id: 0 }) => inOrder.where('holds.id', '>', id).execute();
    for await (const found of inChunks(next, STEP, stop)) {
      await database.transaction(async (tx) => {
        await lock(tx, { holds: idsOf(found), allCopies: true });
        await work(tx, [...(await findHolds(tx, idsOf(found))).values()]);
      });
    }
  }

  async function expire(stop: AbortSignal) {
    const today = await readToday(read, clock());
    const ready = selectHolds(read).where('holds.status', '=', READY);
    await inSteps(ready.where('holds.expires_on', '<', today), stop, async (tx, holds) => {
      // A hold that became ready while its closure was being saved has yet to be extended.
      const pickups = await allowForClosures(tx, idsOf(holds));
      const uncollected = pickups.filter(({ lastDay }) => lastDay < today);
      return endHolds(tx, idsOf(uncollected), 'expired', clock());
    });
  }

  every('holds', SWEEP_INTERVAL_MS, async (stop) => {
    if (!(await isTimeUnconfirmed(read))) await expire(stop);
    if (!(await readSettings(read)).unstaffed) return;
    await inSteps(servableHolds(read), stop, (tx, holds) => {
      const titleIds = holds.map(({ titleId }) => titleId);
      return serveFromShelves(tx, titleIds, clock());
    });
  });
}
