import { setImmediate as nextTurn } from 'node:timers/promises';
import { daysAfter } from '../auth/lifetimes.ts';
import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import { lock } from '../db/locks.ts';
import type { Api } from '../http/api.ts';
import type { Lifecycle } from '../lifecycle/steps.ts';
import { eraseMember } from '../members/erasing.ts';
import { readMemberSettings } from '../members/settings.ts';
import { readSettings } from '../settings/library.ts';
import { dayOf } from '../time/days.ts';

const INTERVAL_MS = 6 * 60 * 60 * 1000;
const IDS_PER_READ = 20_000;
const ROWS_PER_TRANSACTION = 100;

/** Rows that have been kept for long enough, and what to do with them. */
interface Chore {
  /** The next of them, in the order of their ids. */
  find(db: Db, afterId: number): Promise<{ id: number }[]>;
  clear(tx: Db, ids: number[]): Promise<unknown>;
  rowsAtOnce: number;
}

const oldHolds = (cutoff: string): Chore => ({
  rowsAtOnce: ROWS_PER_TRANSACTION,
  find: (db, afterId) =>
    db
      .selectFrom('holds')
      .select('id')
      .where('id', '>', afterId)
      .where('ended_at', '<', cutoff)
      .orderBy('id')
      .limit(IDS_PER_READ)
      .execute(),
  clear: (tx, ids) => tx.deleteFrom('holds').where(tx.oneOf('id', ids)).execute(),
});

function oldLoans(lifecycle: Lifecycle, cutoff: string, today: string): Chore {
  const select = (db: Db) =>
    db
      .selectFrom('loans')
      .select('id')
      .where('member_id', 'is not', null)
      .where('returned_at', '<', cutoff)
      // A suspension hangs on the loan that earned it.
      .where((eb) => eb('suspended_until', 'is', null).or('suspended_until', '<', today))
      .orderBy('id');
  return {
    rowsAtOnce: ROWS_PER_TRANSACTION,
    find: (db, afterId) => select(db).where('id', '>', afterId).limit(IDS_PER_READ).execute(),
    async clear(tx, found) {
      await lock(tx, { loans: found });
      const still = select(tx).where(tx.oneOf('id', found));
      const ids = (await still.execute()).map(({ id }) => id);
      for (const steps of lifecycle) await steps.forgetBorrowers?.(tx, ids);
    },
  };
}

function longRetired(lifecycle: Lifecycle, cutoff: string, now: Date): Chore {
  const select = (db: Db) =>
    db
      .selectFrom('members')
      .select('id')
      .where('retired_at', '<', cutoff)
      .where('erased_at', 'is', null)
      .where(({ not, exists, selectFrom }) => {
        const loans = selectFrom('loans').select('id').whereRef('member_id', '=', 'members.id');
        return not(exists(loans.where('returned_at', 'is', null)));
      })
      .orderBy('id');
  return {
    rowsAtOnce: 1,
    find: (db, afterId) => select(db).where('id', '>', afterId).limit(IDS_PER_READ).execute(),
    async clear(tx, found) {
      await lock(tx, { members: found });
      const still = select(tx).where(tx.oneOf('id', found));
      for (const { id } of await still.execute()) await eraseMember(tx, lifecycle, id, now);
    },
  };
}

/** In small transactions, between which checkouts go ahead. */
async function work(database: Database, chore: Chore, stop: AbortSignal) {
  for (let afterId: number | undefined = 0; afterId !== undefined && !stop.aborted; ) {
    const start: number = afterId;
    const ids = (await database.longRead((db) => chore.find(db, start))).map(({ id }) => id);
    afterId = ids.at(-1);
    while (ids.length > 0 && !stop.aborted) {
      const some = ids.splice(0, chore.rowsAtOnce);
      await database.transaction((tx) => chore.clear(tx, some));
      await nextTurn();
    }
  }
}

/** Forgets who borrowed what, and erases the retired, after the periods that the library set. */
export function retention({ services: { every, database, clock, lifecycle } }: Api) {
  every('forget', INTERVAL_MS, async (stop) => {
    const now = clock();
    const periods = await readMemberSettings(database.read);
    const ago = (days: number) => daysAfter(now, -days).toISOString();
    if (periods.forgetBorrowerAfterDays !== null) {
      const cutoff = ago(periods.forgetBorrowerAfterDays);
      const today = dayOf(now, (await readSettings(database.read)).timeZone);
      await work(database, oldHolds(cutoff), stop);
      await work(database, oldLoans(lifecycle, cutoff, today), stop);
    }
    if (periods.eraseRetiredAfterDays !== null) {
      await work(database, longRetired(lifecycle, ago(periods.eraseRetiredAfterDays), now), stop);
    }
  });
}
