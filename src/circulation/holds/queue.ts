import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import type { Day, Instant } from '../../db/tables/core.ts';
import { dayOf } from '../../time/days.ts';
import { MEMBERSHIP, type Membership, membershipObstacles } from '../borrowers.ts';
import { openDayAfter } from '../calendar.ts';
import { type Copy, copiesOfTitles, findCopies, isAvailable } from '../copies.ts';
import { type Ids, lockBooks } from '../locks.ts';
import { type Policy, readPolicy, termsFor } from '../rules/policy.ts';
import { READY, WAITING } from './hold.ts';

// Whoever changes a queue holds the lock of its title.

export interface Waiter extends Membership {
  id: number;
  titleId: number;
  memberId: number;
}

interface Readied {
  id: number;
  book_id: number;
  ready_at: Instant;
  expires_on: Day;
}

const selectWaiters = prepared((db, param: Params<Ids>) =>
  db
    .selectFrom('holds')
    .innerJoin('members', 'members.id', 'holds.member_id')
    .select(['holds.id', 'title_id as titleId', 'member_id as memberId', ...MEMBERSHIP])
    .where(db.oneOf('title_id', param('ids')))
    .where('holds.status', '=', WAITING),
);

const updateReadied = prepared((db, param: Params<Ids & { rows: Readied[] }>) =>
  db
    .updateTable('holds')
    .from(
      db.rowsLike('holds', ['id', 'book_id', 'ready_at', 'expires_on'], param('rows')).as('fresh'),
    )
    .set(({ ref }) => ({
      status: READY,
      book_id: ref('fresh.book_id'),
      ready_at: ref('fresh.ready_at'),
      expires_on: ref('fresh.expires_on'),
    }))
    .whereRef('holds.id', '=', 'fresh.id')
    .where(db.oneOf('holds.id', param('ids'))),
);

/** The queues of some titles, in memory. Copies are set aside here, then saved together. */
export class Queues {
  readonly #policy: Policy;
  readonly #byTitle = new Map<number, Waiter[]>();
  readonly #readied: Readied[] = [];

  constructor(policy: Policy, waiters: Waiter[]) {
    this.#policy = policy;
    for (const waiter of waiters.sort((a, b) => a.id - b.id)) {
      const queue = this.#byTitle.get(waiter.titleId);
      if (queue) queue.push(waiter);
      else this.#byTitle.set(waiter.titleId, [waiter]);
    }
  }

  static async load(db: Db, policy: Policy, titleIds: number[]) {
    return new Queues(policy, await selectWaiters(db, { ids: titleIds }));
  }

  waiting(titleId: number): readonly Waiter[] {
    return this.#byTitle.get(titleId) ?? [];
  }

  /** Whoever may not borrow this copy is passed over, and keeps their place. */
  mayHave(waiter: Waiter, copy: Copy, now: Date): boolean {
    const today = dayOf(now, this.#policy.settings.timeZone);
    const { referenceOnly } = termsFor(this.#policy, waiter.category, copy.type);
    return !referenceOnly && membershipObstacles(waiter, today).length === 0;
  }

  /** Sets an available copy aside for the next in line, if there is one. */
  offer(copy: Copy, now: Date): void {
    if (!isAvailable(copy)) return;
    const next = this.waiting(copy.titleId).find((waiter) => this.mayHave(waiter, copy, now));
    if (next) this.setAside(copy, next, now);
  }

  setAside(copy: Copy, waiter: Waiter, now: Date): void {
    const { settings } = this.#policy;
    const { holdDays } = termsFor(this.#policy, waiter.category, copy.type);
    const queue = this.#byTitle.get(waiter.titleId) as Waiter[];
    queue.splice(queue.indexOf(waiter), 1);
    copy.holdId = waiter.id;
    this.#readied.push({
      id: waiter.id,
      book_id: copy.id,
      ready_at: now.toISOString(),
      expires_on: openDayAfter(settings, dayOf(now, settings.timeZone), holdDays),
    });
  }

  async save(tx: Db): Promise<void> {
    const rows = this.#readied.splice(0);
    if (rows.length > 0) await updateReadied(tx, { rows, ids: rows.map(({ id }) => id) });
  }
}

/** Offers copies to their queues. Each must be locked, or have just left the hold shelf. */
export async function offerCopies(tx: Db, bookIds: number[], now: Date): Promise<void> {
  if (bookIds.length === 0) return;
  const [policy, found] = await Promise.all([readPolicy(tx), findCopies(tx, bookIds)]);
  const copies = bookIds.flatMap((id) => found.get(id) ?? []);
  const titleIds = copies.map(({ titleId }) => titleId);
  const queues = await Queues.load(tx, policy, titleIds);
  for (const copy of copies) queues.offer(copy, now);
  await queues.save(tx);
}

/** Where no staff pull books for holds, the copies on the shelves are set aside at once. */
export async function serveFromShelves(tx: Db, titleIds: number[], now: Date): Promise<void> {
  if (titleIds.length === 0 || !(await readPolicy(tx)).settings.unstaffed) return;
  const ids = (await copiesOfTitles(tx, titleIds)).filter(isAvailable).map(({ id }) => id);
  await lockBooks(tx, { ids });
  await offerCopies(tx, ids, now);
}

export const BACK_IN_QUEUE = {
  status: 'waiting',
  book_id: null,
  ready_at: null,
  expires_on: null,
} as const;

/** Takes copies off the hold shelf. Their holds wait again, in the places that they had. */
export async function requeue(tx: Db, bookIds: number[]): Promise<number[]> {
  if (bookIds.length === 0) return [];
  const requeued = await tx
    .updateTable('holds')
    .set(BACK_IN_QUEUE)
    .where(tx.oneOf('book_id', bookIds))
    .where('status', '=', READY)
    .returning('title_id')
    .execute();
  return requeued.map(({ title_id }) => title_id);
}
