import { type AliasableExpression, sql } from 'kysely';
import type { Db } from '../db/db.ts';
import type { List } from '../db/parameter.ts';
import { type Params, preparedLock } from '../db/prepared.ts';

// Taken in this order: members, titles, books. A title's lock guards its queue of holds.

export type Ids = { ids: number[] };

/** For `$call`: takes the locks, and sends back one row in place of each. */
const counted = (db: Db) => (rows: AliasableExpression<object>) =>
  db.selectFrom(rows.as('locked')).select(sql`count(*)`.as('count'));

export const lockMembers = preparedLock((db, param: Params<Ids>) =>
  db
    .selectFrom('members')
    .select('id')
    .where(db.oneOf('id', param('ids')))
    .orderBy('id')
    .$call(db.locking('no key update'))
    .$call(counted(db)),
);

const lockedTitles = (db: Db) =>
  db.selectFrom('titles').select('id').orderBy('id').$call(db.locking('no key update'));

const titlesOfBooks = (db: Db, ids: List<number>) =>
  db.selectFrom('books').select('title_id as titleId').where(db.oneOf('books.id', ids));

export const lockTitles = preparedLock((db, param: Params<Ids>) =>
  lockedTitles(db).where(db.oneOf('id', param('ids'))),
);

/** A borrow changes a queue only where the borrower is in it, and otherwise leaves it unlocked. */
export const lockHeldTitles = preparedLock((db, param: Params<{ memberIds: number[] }>) =>
  lockedTitles(db).where(
    'id',
    'in',
    db
      .selectFrom('holds')
      .select('title_id')
      .where(db.oneOf('member_id', param('memberIds')))
      .where('ended_at', 'is', null),
  ),
);

const lockTitlesOfBooks = preparedLock((db, param: Params<Ids>) =>
  lockedTitles(db).where('id', 'in', titlesOfBooks(db, param('ids'))),
);

/** Lets borrows of one book race to `active_loans`, and keeps every other change out. */
export const shareBooks = preparedLock((db, param: Params<Ids>) =>
  titlesOfBooks(db, param('ids')).orderBy('id').$call(db.locking('key share')).$call(counted(db)),
);

export const lockBooks = preparedLock((db, param: Params<Ids>) =>
  titlesOfBooks(db, param('ids')).orderBy('id').$call(db.locking('update')),
);

/** Whether a merge moved one of these to another title while its own was waited for. */
export function hasMoved(rows: { titleId: number }[], titles: { id: number }[]): boolean {
  const locked = new Set(titles.map(({ id }) => id));
  return rows.some(({ titleId }) => !locked.has(titleId));
}

/** Locks books and their titles, then loads facts. All three share one round trip. */
export async function withCopiesLocked<Facts>(
  tx: Db,
  ids: number[],
  load: () => Promise<Facts>,
): Promise<Facts> {
  const [titles, books, facts] = await Promise.all([
    lockTitlesOfBooks(tx, { ids }),
    lockBooks(tx, { ids }),
    load(),
  ]);
  return hasMoved(books, titles) ? withCopiesLocked(tx, ids, load) : facts;
}
