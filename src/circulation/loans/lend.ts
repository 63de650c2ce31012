import { sql } from 'kysely';
import { preparedForIds } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { freshIds } from '../../db/fresh-ids.ts';
import { lock } from '../../db/locks.ts';
import { refused } from '../../errors/refused.ts';
import { findBorrowers } from '../borrowers.ts';
import type { LendCommand, LendResult } from '../commands.ts';
import { findCopies } from '../copies.ts';
import { findOpenHolds } from '../holds/hold.ts';
import { limitsTypes, readPolicy } from '../rules/policy.ts';
import type { AfterHistory } from '../store/after-history.ts';
import { saveLends } from '../store/lends.ts';
import { type Conflict, decideLends, type LendFacts } from './lend-rules.ts';
import { findLoanRows, type LoanRow, showLoan } from './loan.ts';
import { fileForReview, findLatestScans } from './scans.ts';

const freshLoanIds = freshIds('loans');

const selectTypesOut = preparedForIds((db, ids) =>
  db
    .selectFrom('loans')
    .select('member_id as memberId')
    .select(sql<string | null>`(select type from books where id = loans.book_id)`.as('type'))
    .where(db.oneOf('member_id', ids))
    .where('returned_at', 'is', null),
);

/** Locks and reads in one round trip. A queue is locked only where a borrower is in it. */
export async function loadLendFacts(tx: Db, commands: LendCommand[]): Promise<LendFacts> {
  const memberIds = commands.map(({ memberId }) => memberId);
  const bookIds = commands.flatMap(({ item }) => (item.kind === 'copy' ? item.bookId : []));
  const locks = { members: memberIds, queuesOf: memberIds, sharedCopies: bookIds };
  const [policy, members, copies, holds, latestScans, loanIds] = await lock(tx, locks, () =>
    Promise.all([
      readPolicy(tx),
      findBorrowers(tx, memberIds),
      findCopies(tx, bookIds),
      findOpenHolds(tx, memberIds),
      findLatestScans(tx, bookIds, commands),
      freshLoanIds(tx, new Set(bookIds).size),
    ]),
  );
  const needsTypes = limitsTypes(policy) && [...copies.values()].some(({ type }) => type !== null);
  const typesOut = needsTypes ? await selectTypesOut(tx, memberIds) : [];
  return { policy, members, copies, holds, typesOut, latestScans, loanIds };
}

/** Nobody can take over a loan of their own. */
function describeConflict({ policy }: LendFacts, conflict: Conflict, row?: LoanRow): LendResult {
  const { refusal, memberId, now } = conflict;
  if (!row) return refused(refusal);
  const own = row.memberId === memberId && { isOwn: true, overridable: false };
  return { ...refused({ ...refusal, ...own }), openLoan: showLoan(policy.settings, row, now) };
}

/** Lends copies, as if one after another. A command with overrides needs the locks of `lendAlone`. */
export async function lendBatch(
  tx: Db,
  commands: LendCommand[],
  loaded?: LendFacts,
  observer?: AfterHistory,
): Promise<LendResult[]> {
  const results: LendResult[] = [];
  for (let known = loaded; results.length < commands.length; known = undefined) {
    const round = commands.slice(results.length);
    const facts = known ?? (await loadLendFacts(tx, round));
    const { decisions, events } = decideLends(facts, round);
    await saveLends(tx, events, observer);

    const openIds = decisions.flatMap((one) => ('openLoanId' in one ? one.openLoanId : []));
    const openLoans = await findLoanRows(tx, openIds);
    for (const decision of decisions) {
      if (decision.kind === 'lent')
        results.push({ kind: 'lent', loanId: decision.loanId, memberId: decision.member.id });
      else if (decision.kind === 'late') results.push(await fileForReview(tx, decision));
      else if (!('openLoanId' in decision)) results.push(decision);
      else results.push(describeConflict(facts, decision, openLoans.get(decision.openLoanId)));
    }
  }
  return results;
}
