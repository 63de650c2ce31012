import { busy } from '../errors/busy.ts';
import type { Db } from './db.ts';
import { type Locks, lockStatements } from './lock-statements.ts';

/** Each further try means that yet another merge, move or new hold got in between. */
const MAX_TRIES = 10;

type IdsByTable = Record<string, number[]>;

const lockHolders = new WeakSet<Db>();

/** Work that would lock again, such as the next step of an import, must then commit first. */
export const holdsRowLocks = (tx: Db) => lockHolders.has(tx);

/**
 * Locks rows in the one order that rules out deadlocks: members, titles, copies, loans, each by id.
 * Ask for everything at once, and also for rows that later statements lock by themselves, through a
 * foreign key or an update. A second call may only ask for what is held, or comes later in the order.
 *
 * `read` runs under the locks and in the same round trip. It must not write, as it may run again.
 * On SQLite, whose writers take turns, it is all that runs.
 */
export function lock(tx: Db, locks: Locks): Promise<void>;
export function lock<Facts>(tx: Db, locks: Locks, read: () => Promise<Facts>): Promise<Facts>;
export async function lock(tx: Db, locks: Locks, read = async (): Promise<unknown> => undefined) {
  const statements = tx.dialect === 'postgres' ? lockStatements(locks) : undefined;
  if (!statements) return read();
  const { take, recheck } = statements;
  lockHolders.add(tx);

  // A merge can move a copy or a hold to another title while its own is waited for. Locking that
  // one as well would break the order, so all are released and taken again.
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const sql = tries === 0 ? 'savepoint locks' : 'rollback to savepoint locks';
    const marking = recheck && tx.query({ sql });
    const taking = tx.query<IdsByTable>(take);
    const rechecking = recheck && tx.query<IdsByTable>(recheck);
    const reading = read();
    const [, taken, needed, facts] = await Promise.all([marking, taking, rechecking, reading]);
    if (covers(taken.rows[0], needed?.rows[0])) return facts;
  }
  throw busy('lock');
}

const covers = (taken: IdsByTable = {}, needed: IdsByTable = {}) =>
  Object.entries(needed).every(([table, ids]) => {
    const held = new Set(taken[table]);
    return ids.every((id) => held.has(id));
  });
