import type { Db } from '../../db/db.ts';
import { setStates } from '../copies.ts';
import type { LoanEvent } from '../events.ts';

/** A copy that is lent, or that was lost and has come in, circulates again. */
export function restoreCopies(tx: Db, events: readonly LoanEvent[]): Promise<void> {
  const ids = [];
  for (const event of events) {
    const isLentAnyway = event.kind === 'lent' && event.copy.state !== 'circulating';
    if (isLentAnyway || event.kind === 'found') ids.push(event.copy.id);
  }
  return setStates(tx, ids, 'circulating');
}
