import type { Selectable } from 'kysely';
import type { Db } from '../../db/db.ts';
import type { Day } from '../../db/tables/core.ts';
import type { Tables } from '../../db/tables/index.ts';
import type { Renewed } from '../events.ts';
import { toOverridesColumn } from '../overrides.ts';
import { emit } from '../reactions/emit.ts';

export async function saveRenewal(tx: Db, event: Renewed): Promise<void> {
  const { command, loan, dueOn, overridden } = event;
  await tx
    .updateTable('loans')
    .set({ due_on: dueOn, renewals: loan.renewals + 1 })
    .set({ overrides: toOverridesColumn([...loan.overrides, ...overridden]) })
    .where('id', '=', loan.id)
    .execute();
  const renewed_at = command.now.toISOString();
  await tx
    .insertInto('renewals')
    .values({ loan_id: loan.id, renewed_at, due_before: loan.dueOn, due_after: dueOn })
    .execute();
  await emit(tx, [event]);
}

/** Gives locked loans another due date. That is no renewal. */
export async function moveDueDates(tx: Db, loanIds: number[], dueOn: Day): Promise<void> {
  await tx.updateTable('loans').set({ due_on: dueOn }).where(tx.oneOf('id', loanIds)).execute();
}

const DATES = ['id', 'loaned_at', 'due_on', 'returned_at', 'found_at'] as const;
type LoanDates = Pick<Selectable<Tables['loans']>, (typeof DATES)[number]>;

/** Corrects locked loans that a wrong clock dated. None of them opens or ends. */
export async function saveLoanDates(tx: Db, loans: LoanDates[]): Promise<void> {
  if (loans.length === 0) return;
  await tx
    .updateTable('loans')
    .from(tx.rowsLike('loans', DATES, loans).as('dated'))
    .set(({ ref }) => ({
      loaned_at: ref('dated.loaned_at'),
      due_on: ref('dated.due_on'),
      returned_at: ref('dated.returned_at'),
      found_at: ref('dated.found_at'),
    }))
    .whereRef('loans.id', '=', 'dated.id')
    .execute();
}
