import type { Db } from '../../db/db.ts';
import type { Day } from '../../db/tables/core.ts';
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
