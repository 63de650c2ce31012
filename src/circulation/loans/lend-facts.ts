import { sql } from 'kysely';
import type { Db } from '../../db/db.ts';
import { freshIds } from '../../db/fresh-ids.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import { findBorrowers } from '../borrowers.ts';
import { findCopies } from '../copies.ts';
import { selectOpenHolds } from '../holds/hold.ts';
import { hasMoved, lockHeldTitles, lockMembers, lockTitles, shareBooks } from '../locks.ts';
import { comparable, limitsTypes, readPolicy } from '../rules/policy.ts';
import { type LendCommand, type LendFacts, pair } from './lend-rules.ts';
import { ScanOrder } from './scan-order.ts';

const selectTypesOut = prepared((db, param: Params<{ memberIds: number[] }>) =>
  db
    .selectFrom('loans')
    .select('member_id')
    .select(sql<string | null>`(select type from books where id = loans.book_id)`.as('type'))
    .where(db.oneOf('member_id', param('memberIds')))
    .where('returned_at', 'is', null),
);

const freshLoanIds = freshIds('loans');

async function countLoansByType(tx: Db, memberIds: number[]) {
  const counts = new Map<string, number>();
  for (const { member_id, type } of await selectTypesOut(tx, { memberIds })) {
    const name = pair(member_id as number, comparable(type));
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}

/** Takes a borrow's locks and then reads its facts, in one round trip. */
export async function loadLendFacts(tx: Db, commands: LendCommand[]): Promise<LendFacts> {
  const memberIds = commands.flatMap(({ memberId }) => memberId ?? []);
  const bookIds = commands.flatMap(({ bookId }) => bookId ?? []);
  const [, titles, , policy, members, copies, holds, scans, loanIds] = await Promise.all([
    lockMembers(tx, { ids: memberIds }),
    lockHeldTitles(tx, { memberIds }),
    shareBooks(tx, { ids: bookIds }),
    readPolicy(tx),
    findBorrowers(tx, memberIds),
    findCopies(tx, bookIds),
    selectOpenHolds(tx, { memberIds }),
    ScanOrder.load(tx, commands),
    freshLoanIds(tx, new Set(bookIds).size),
  ]);
  // Where no title was locked, as on SQLite, none was waited for.
  if (titles.length > 0 && hasMoved(holds, titles)) return loadLendFacts(tx, commands);
  const needsTypes = limitsTypes(policy) && [...copies.values()].some(({ type }) => type !== null);
  return {
    policy,
    members,
    copies,
    scans,
    loanIds,
    lent: new Map(),
    holds: new Map(holds.map((hold) => [pair(hold.memberId, hold.titleId), hold])),
    loansOfType: needsTypes ? await countLoansByType(tx, memberIds) : new Map(),
  };
}

/**
 * For lends that may change other members' holds: locks the members, then every title that will
 * be needed. Those are taken in one statement, which keeps them in order.
 */
export async function lockForLending(
  tx: Db,
  lends: (Pick<LendCommand, 'memberId' | 'bookId'> & { titleId?: number | undefined })[],
) {
  const memberIds = lends.flatMap(({ memberId }) => memberId ?? []);
  const bookIds = lends.flatMap(({ bookId }) => bookId ?? []);
  const [, holds, copies] = await Promise.all([
    lockMembers(tx, { ids: memberIds }),
    selectOpenHolds(tx, { memberIds }),
    findCopies(tx, bookIds),
  ]);
  const ids = [...lends, ...holds, ...copies.values()].flatMap(({ titleId }) => titleId ?? []);
  await lockTitles(tx, { ids });
}
