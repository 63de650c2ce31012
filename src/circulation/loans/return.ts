import type { Selectable } from 'kysely';
import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import type { Tables } from '../../db/tables/index.ts';
import { observeEach } from '../../http/observers.ts';
import type { Observers } from '../../http/services.ts';
import { findCopies, setStates } from '../copies.ts';
import { Queues } from '../holds/queue.ts';
import { type Ids, withCopiesLocked } from '../locks.ts';
import type { Refusal } from '../obstacles.ts';
import { readPolicy } from '../rules/policy.ts';
import { findLoanRows, type LoanRow } from './loan.ts';
import {
  decideReturn,
  type Receipt,
  type ReturnCommand,
  type ReturnFacts,
} from './return-rules.ts';
import { fileReview, ScanOrder } from './scan-order.ts';

export type ReturnOutcome = Receipt | { reviewId: number } | Refusal;

const CLOSING = ['id', 'returned_at', 'due_on', 'renewals', 'ended_as', 'suspended_until'] as const;
type Closing = Pick<Selectable<Tables['loans']>, (typeof CLOSING)[number]>;

const closeLoans = prepared((db, param: Params<Ids & { rows: Closing[] }>) =>
  db
    .updateTable('loans')
    .from(db.rowsLike('loans', CLOSING, param('rows')).as('closed'))
    .set(({ ref }) => ({
      returned_at: ref('closed.returned_at'),
      due_on: ref('closed.due_on'),
      renewals: ref('closed.renewals'),
      ended_as: ref('closed.ended_as'),
      suspended_until: ref('closed.suspended_until'),
    }))
    .whereRef('loans.id', '=', 'closed.id')
    .where(db.oneOf('loans.id', param('ids'))),
);

const toClosing = (loan: LoanRow): Closing => ({
  id: loan.id,
  returned_at: loan.returnedAt,
  due_on: loan.dueOn,
  renewals: loan.renewals,
  ended_as: loan.endedAs,
  suspended_until: loan.suspendedUntil,
});

const deleteActive = prepared((db, param: Params<Ids>) =>
  db.deleteFrom('active_loans').where(db.oneOf('book_id', param('ids'))),
);

const saveIdleReturns = prepared((db, param: Params<{ rows: Tables['idle_returns'][] }>) =>
  db
    .insertMany('idle_returns', ['book_id', 'scanned_at'], param('rows'))
    .onConflict((conflict) =>
      conflict
        .column('book_id')
        .doUpdateSet(({ ref }) => ({ scanned_at: ref('excluded.scanned_at') })),
    ),
);

const selectRenewals = prepared((db, param: Params<Ids>) =>
  db
    .selectFrom('renewals')
    .select(['loan_id as loanId', 'renewed_at as renewedAt', 'due_before as dueBefore'])
    .where(db.oneOf('loan_id', param('ids')))
    .orderBy('loan_id')
    .orderBy('id'),
);

export async function loadReturnFacts(tx: Db, commands: ReturnCommand[]): Promise<ReturnFacts> {
  const bookIds = commands.flatMap(({ bookId }) => bookId ?? []);
  const [policy, copies, scans] = await withCopiesLocked(tx, bookIds, () =>
    Promise.all([readPolicy(tx), findCopies(tx, bookIds), ScanOrder.load(tx, commands)]),
  );
  const loanIds = [...copies.values()].flatMap(({ loanId }) => loanId ?? []);
  const titleIds = [...copies.values()].map(({ titleId }) => titleId);
  const [loans, queues, renewals] = await Promise.all([
    findLoanRows(tx, loanIds),
    Queues.load(tx, policy, titleIds),
    commands.some(({ scanned }) => scanned) ? selectRenewals(tx, { ids: loanIds }) : [],
  ]);
  return { policy, copies, scans, loans, queues, renewals };
}

async function writeScans(tx: Db, receipts: Receipt[]) {
  const idle = new Map(receipts.filter(({ ended }) => !ended).map((r) => [r.bookId, r.at]));
  const rows = [...idle].map(([book_id, at]) => ({ book_id, scanned_at: at.toISOString() }));
  if (rows.length > 0) await saveIdleReturns(tx, { rows });
  const found = receipts.filter(({ notice }) => notice === 'found').map(({ bookId }) => bookId);
  await setStates(tx, found, 'circulating');
}

/** Takes books back, as if one after another, and sets them aside for those who wait. */
export async function takeBack(
  tx: Db,
  commands: ReturnCommand[],
  observers: Observers = {},
  loaded?: ReturnFacts,
) {
  const facts = loaded ?? (await loadReturnFacts(tx, commands));
  const decisions = commands.map((command) => decideReturn(facts, command));
  const receipts = decisions.filter((decision) => 'ended' in decision);
  const ended = receipts.flatMap(({ ended }) => ended ?? []);
  if (ended.length > 0) {
    const history = closeLoans(tx, { rows: ended.map(toClosing), ids: ended.map(({ id }) => id) });
    await observeEach(observers['after-history'], history, ended, (bookId) =>
      decisions.findIndex((decision) => 'ended' in decision && decision.ended?.bookId === bookId),
    );
    await Promise.all([history, deleteActive(tx, { ids: ended.map(({ bookId }) => bookId) })]);
  }
  await facts.queues.save(tx);
  await writeScans(tx, receipts);
  const outcomes: ReturnOutcome[] = [];
  for (const decision of decisions) {
    outcomes.push('review' in decision ? await fileReview(tx, decision.review) : decision);
  }
  return { outcomes, settings: facts.policy.settings };
}
