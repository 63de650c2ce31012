import type { Db } from '../../db/db.ts';
import type { LoanEvent } from '../events.ts';
import { auditLoans } from './audit.ts';
import { noteFinds, restoreCopies } from './copies.ts';
import { updateHolds } from './holds.ts';
import { updateSuspensions } from './suspensions.ts';

type Reaction = (tx: Db, events: readonly LoanEvent[]) => Promise<void>;

/** In the order in which they run. One that a batch does not concern sends no statement. */
const REACTIONS: Reaction[] = [
  restoreCopies,
  noteFinds,
  updateHolds,
  updateSuspensions,
  auditLoans,
];

/** The loan store calls this with a whole batch, inside the transaction that writes it. */
export async function emit(tx: Db, events: readonly LoanEvent[]): Promise<void> {
  for (const react of REACTIONS) await react(tx, events);
}
