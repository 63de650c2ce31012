import { type SqlBool, sql } from 'kysely';
import { groupBy } from '../../shared/group-by.ts';
import { idsOf } from '../db/by-id.ts';
import type { Db } from '../db/db.ts';
import { lock } from '../db/locks.ts';
import type { Instant } from '../db/tables/core.ts';
import type { Correction, Lag } from '../lifecycle/steps.ts';
import { dayOf, laterOf } from '../time/days.ts';
import { futureFrom } from '../time/future.ts';
import { restartPickups } from './holds/pickup.ts';
import { dueDay, readPolicy, termsFor } from './rules/policy.ts';
import { saveLoanDates } from './store/due-dates.ts';

const selectDates = (tx: Db) =>
  tx
    .selectFrom('loans')
    .innerJoin('books', 'books.id', 'loans.book_id')
    .leftJoin('members', 'members.id', 'loans.member_id')
    .select(['loans.id', 'loaned_at', 'due_on', 'returned_at', 'found_at', 'category', 'type']);

async function lockAndRead(tx: Db, query: ReturnType<typeof selectDates>) {
  const loans = idsOf(await query.execute());
  return lock(tx, { loans }, () => query.where(tx.oneOf('loans.id', loans)).execute());
}

/** The due date of a whole loan period from `at`, or from `start` if that is later. */
async function periodFrom(tx: Db, at: Date) {
  const policy = await readPolicy(tx);
  const today = dayOf(at, policy.settings.timeZone);
  return (loan: { category: string | null; type: string | null }, start = today) =>
    dueDay(policy, termsFor(policy, loan.category, loan.type), today, laterOf(start, today));
}

async function restartHolds(tx: Db, isWrong: ReturnType<typeof sql<SqlBool>>, at: Date) {
  const ready = tx.selectFrom('holds').select('id').where('status', '=', 'ready').where(isWrong);
  await restartPickups(tx, idsOf(await ready.execute()), at);
}

/** Loans that a clock made while it was behind begin now, or they would be long overdue. */
export async function redateAfterLag(tx: Db, { from, to, afterLoanId }: Lag, now: Date) {
  await restartHolds(tx, sql`ready_at between ${from} and ${to}`, now);
  const made = selectDates(tx)
    .where('loans.id', '>', afterLoanId)
    .where('loaned_at', '<=', to)
    .where('channel', '!=', 'import');
  const [dueOf, at] = [await periodFrom(tx, now), now.toISOString()];
  const loans = (await lockAndRead(tx, made)).map((loan) => ({
    id: loan.id,
    loaned_at: at,
    due_on: laterOf(loan.due_on, dueOf(loan)),
    returned_at: loan.returned_at && at,
    found_at: loan.found_at && at,
  }));
  await saveLoanDates(tx, loans);
  const ids = idsOf(loans);
  await tx.deleteFrom('suspensions').where(tx.oneOf('loan_id', ids)).execute();
  await tx
    .updateTable('renewals')
    .set({ renewed_at: at })
    .where(tx.oneOf('loan_id', ids))
    .execute();
}

/** Frees what a clock that ran ahead would hold up, and dates its loans at the correction. */
export async function redateFuture(tx: Db, { now, correctedAt, redatesHistory }: Correction) {
  const future = futureFrom(now);
  await restartHolds(tx, sql`ready_at > ${future}`, now);
  const returnedLater = tx.selectFrom('loans').select('id').where('returned_at', '>', future);
  await tx
    .updateTable('suspensions')
    .set({ lifted_at: now.toISOString() })
    .where('lifted_at', 'is', null)
    .where('loan_id', 'in', returnedLater)
    .execute();
  if (redatesHistory) await redateFutureHistory(tx, future, correctedAt);
}

async function redateFutureHistory(tx: Db, future: Instant, correctedAt: Date) {
  const at = correctedAt.toISOString();
  for (const column of ['placed_at', 'ready_at', 'ended_at'] as const) {
    await tx.updateTable('holds').set(column, at).where(column, '>', future).execute();
  }
  const renewals = await tx
    .updateTable('renewals')
    .set({ renewed_at: at })
    .where('renewed_at', '>', future)
    .returning(['id', 'loan_id', 'due_before'])
    .execute();
  const inOrder = renewals.toSorted((one, other) => one.id - other.id);
  const renewalsOf = groupBy(inOrder, ({ loan_id }) => loan_id);
  const wrong = selectDates(tx).where(({ eb, or }) =>
    or([
      eb('loaned_at', '>', future),
      eb('returned_at', '>', future),
      eb('found_at', '>', future),
      tx.oneOf('loans.id', [...renewalsOf.keys()]),
    ]),
  );
  const dueOf = await periodFrom(tx, correctedAt);
  const redate = (instant: Instant | null, after: Instant) =>
    instant !== null && instant > future ? laterOf(at, after) : instant;
  const loans = [];
  for (const loan of await lockAndRead(tx, wrong)) {
    const isLentLater = loan.loaned_at > future;
    const loaned_at = isLentLater ? at : loan.loaned_at;
    const returned_at = redate(loan.returned_at, loaned_at);
    const found_at = redate(loan.found_at, returned_at ?? loaned_at);
    const own = renewalsOf.get(loan.id) ?? [];
    let due_on = isLentLater ? dueOf(loan) : (own[0]?.due_before ?? loan.due_on);
    // Each renewal gives what it would have given at the right time.
    for (const { id } of own) {
      const dates = { due_before: due_on, due_after: laterOf(due_on, dueOf(loan, due_on)) };
      await tx.updateTable('renewals').set(dates).where('id', '=', id).execute();
      due_on = dates.due_after;
    }
    loans.push({ id: loan.id, loaned_at, due_on, returned_at, found_at });
  }
  await saveLoanDates(tx, loans);
}
