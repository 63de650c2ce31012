import type { SelectQueryBuilder } from 'kysely';
import { daysAfter } from '../auth/lifetimes.ts';
import { NO_BORROWER } from '../circulation/desk/refusals/forgetting.ts';
import { idsOf } from '../db/by-id.ts';
import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import { lock } from '../db/locks.ts';
import type { Tables } from '../db/tables/index.ts';
import { Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { inChunks } from '../jobs/chunks.ts';
import type { Lifecycle } from '../lifecycle/steps.ts';
import { eraseMember } from '../members/erasing.ts';
import { readMemberSettings } from '../members/settings.ts';
import { readToday } from '../settings/library.ts';

const INTERVAL_MS = 6 * 60 * 60 * 1000;
const IDS_PER_READ = 20_000;
const ROWS_PER_TRANSACTION = 100;

type Cleaned = 'holds' | 'loans' | 'members' | 'refused_scans' | 'scan_reviews';

/** Rows that have been kept for long enough, and what to do with them. */
interface Cleanup {
  select(db: Db): SelectQueryBuilder<Tables, Cleaned, { id: number }>;
  /** The table whose rows are locked, and then selected again, before they are cleared. */
  locks?: 'loans' | 'members';
  clear(tx: Db, ids: number[]): Promise<unknown>;
  rowsAtOnce?: number;
}

const oldHolds = (cutoff: string): Cleanup => ({
  select: (db) => db.selectFrom('holds').select('id').where('ended_at', '<', cutoff),
  clear: (tx, ids) => tx.deleteFrom('holds').where(tx.oneOf('id', ids)).execute(),
});

/** One that still waits keeps its book, which may be out with no loan. */
const oldRefusals = (cutoff: string): Cleanup => ({
  select: (db) =>
    db
      .selectFrom('refused_scans')
      .select('id')
      .where('received_at', '<', cutoff)
      .where('settled_at', 'is', null),
  clear: (tx, ids) =>
    tx.updateTable('refused_scans').set(NO_BORROWER).where(tx.oneOf('id', ids)).execute(),
});

/** A late checkout cannot be carried out without its borrower, so it goes, as at an erasure. */
const oldReviews = (cutoff: string): Cleanup => ({
  select: (db) =>
    db
      .selectFrom('scan_reviews')
      .select('id')
      .where('received_at', '<', cutoff)
      .where('member_id', 'is not', null),
  clear: (tx, ids) => tx.deleteFrom('scan_reviews').where(tx.oneOf('id', ids)).execute(),
});

const oldLoans = (lifecycle: Lifecycle, cutoff: string, today: string): Cleanup => ({
  locks: 'loans',
  select: (db) =>
    db
      .selectFrom('loans')
      .select('id')
      .where('member_id', 'is not', null)
      .where('returned_at', '<', cutoff)
      // A suspension hangs on the loan that earned it.
      .where(({ not, exists, selectFrom }) => {
        const earned = selectFrom('suspensions').select('id').whereRef('loan_id', '=', 'loans.id');
        return not(exists(earned.where('lifted_at', 'is', null).where('last_day', '>=', today)));
      }),
  async clear(tx, ids) {
    for (const steps of lifecycle) await steps.forgetBorrowers?.(tx, ids);
  },
});

const longRetired = (lifecycle: Lifecycle, cutoff: string, now: Date): Cleanup => ({
  rowsAtOnce: 1,
  locks: 'members',
  select: (db) =>
    db
      .selectFrom('members')
      .select('id')
      .where('retired_at', '<', cutoff)
      .where('erased_at', 'is', null),
  async clear(tx, ids) {
    for (const id of ids) await eraseMember(tx, lifecycle, id, now);
  },
});

/** In small transactions, between which checkouts go ahead. */
async function work(database: Database, cleanup: Cleanup, stop: AbortSignal) {
  const { select, locks, clear, rowsAtOnce = ROWS_PER_TRANSACTION } = cleanup;
  const after = ({ id } = { id: 0 }) =>
    database.longRead((db) =>
      select(db).where('id', '>', id).orderBy('id').limit(IDS_PER_READ).execute(),
    );
  const clearLocked = async (tx: Db, found: number[]) => {
    if (locks) await lock(tx, { [locks]: found });
    await clear(tx, idsOf(await select(tx).where(tx.oneOf('id', found)).execute()));
  };
  for await (const rows of inChunks(after, rowsAtOnce, stop)) {
    await database.transaction((tx) => clearLocked(tx, idsOf(rows))).catch(ignoreRefusal);
  }
}

/** A feature may refuse, as for a member who still has books. The next run asks again. */
function ignoreRefusal(error: unknown) {
  if (!(error instanceof Problem)) throw error;
}

/** Forgets who borrowed what, and erases the retired, after the periods that the library set. */
export function retention({ services: { every, database, clock, lifecycle } }: Api) {
  every('forget', INTERVAL_MS, async (stop) => {
    const now = clock();
    const periods = await readMemberSettings(database.read);
    const ago = (days: number) => daysAfter(now, -days).toISOString();
    if (periods.forgetBorrowerAfterDays !== null) {
      const cutoff = ago(periods.forgetBorrowerAfterDays);
      const today = await readToday(database.read, now);
      await work(database, oldHolds(cutoff), stop);
      await work(database, oldRefusals(cutoff), stop);
      await work(database, oldReviews(cutoff), stop);
      await work(database, oldLoans(lifecycle, cutoff, today), stop);
    }
    if (periods.eraseRetiredAfterDays !== null) {
      await work(database, longRetired(lifecycle, ago(periods.eraseRetiredAfterDays), now), stop);
    }
  });
}
