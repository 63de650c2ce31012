// Whoever changes a queue holds the lock of its title.

import { groupBy } from '../../../shared/group-by.ts';
import { type Ids, preparedForIds } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import { MEMBERSHIP } from '../borrowers.ts';
import { type Copy, copiesOfTitles, findCopies } from '../copies.ts';
import { type Policy, readPolicy } from '../rules/policy.ts';
import { READY, WAITING } from './hold.ts';
import { offerEach, type Queues, type SetAside } from './queue-rules.ts';

const selectWaiters = preparedForIds((db, ids) =>
  db
    .selectFrom('holds')
    .innerJoin('members', 'members.id', 'holds.member_id')
    .select(['holds.id', 'title_id as titleId', 'member_id as memberId', ...MEMBERSHIP])
    .where(db.oneOf('title_id', ids))
    .where('holds.status', '=', WAITING),
);

export async function findQueues(db: Db, titleIds: number[]): Promise<Queues> {
  const waiters = (await selectWaiters(db, titleIds)).sort((a, b) => a.id - b.id);
  return groupBy(waiters, ({ titleId }) => titleId);
}

const toRow = ({ holdId, bookId, readyAt, expiresOn }: SetAside) => ({
  id: holdId,
  book_id: bookId,
  ready_at: readyAt.toISOString(),
  expires_on: expiresOn,
});

const updateReady = prepared((db, param: Params<Ids & { rows: ReturnType<typeof toRow>[] }>) =>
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

export async function saveSetAside(tx: Db, copies: SetAside[]): Promise<void> {
  const ids = copies.map(({ holdId }) => holdId);
  if (ids.length > 0) await updateReady(tx, { rows: copies.map(toRow), ids });
}

async function serve(tx: Db, policy: Policy, copies: Copy[], now: Date) {
  const titleIds = copies.map(({ titleId }) => titleId);
  const queues = await findQueues(tx, titleIds);
  await saveSetAside(tx, [...offerEach(policy, queues, copies, now).values()]);
}

/** Offers copies to their queues. Each must be locked, or have just left the hold shelf. */
export async function offerCopies(tx: Db, bookIds: number[], now: Date): Promise<void> {
  if (bookIds.length === 0) return;
  const [policy, found] = await Promise.all([readPolicy(tx), findCopies(tx, bookIds)]);
  const copies = bookIds.flatMap((id) => found.get(id) ?? []);
  await serve(tx, policy, copies, now);
}

/**
 * Where no staff pull books for holds, the copies on the shelves are set aside at once. The titles
 * must be locked with `allCopies`.
 */
export async function serveFromShelves(tx: Db, titleIds: number[], now: Date): Promise<void> {
  if (titleIds.length === 0) return;
  const policy = await readPolicy(tx);
  if (policy.settings.unstaffed) await serve(tx, policy, await copiesOfTitles(tx, titleIds), now);
}

export const BACK_IN_QUEUE = {
  status: 'waiting',
  book_id: null,
  ready_at: null,
  expires_on: null,
} as const;

/** Takes copies off the hold shelf. Their holds wait for another, in the places that they had. */
export async function releaseCopies(tx: Db, bookIds: number[], now: Date): Promise<void> {
  if (bookIds.length === 0) return;
  const waiting = await tx
    .updateTable('holds')
    .set(BACK_IN_QUEUE)
    .where(tx.oneOf('book_id', bookIds))
    .where('status', '=', READY)
    .returning('title_id')
    .execute();
  const titleIds = waiting.map(({ title_id }) => title_id);
  await serveFromShelves(tx, titleIds, now);
}
