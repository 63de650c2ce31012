import { type Action, recordActions } from '../../audit/record.ts';
import type { Db } from '../../db/db.ts';
import type { CheckedIn, Lent, LoanEvent } from '../events.ts';
import { isBackdated } from '../loans/backdating.ts';
import type { Obstacle } from '../overrides.ts';

type Entry = Omit<Action, 'at' | 'actorId'>;

/** Says which refusals were set aside, if any. */
export const overrideEntries = <About>(overridden: Obstacle[], about: About) =>
  overridden.length > 0 ? [{ ...about, action: 'override', details: { overridden } }] : [];

const aboutLoan = (loanId: number, bookId: number, memberId: number | null) => ({
  loanId,
  bookId,
  memberId,
  target: `/loans/${loanId}`,
});

function backdatingEntries(event: Lent | CheckedIn): Entry[] {
  const { command, at, copy } = event;
  if (!command.scanned || !isBackdated(at, command.now)) return [];
  const loan = event.kind === 'lent' ? { id: event.loanId, memberId: event.member.id } : event.loan;
  if (!loan) return [];
  const details = { scan: event.kind === 'lent' ? 'checkout' : 'return', at };
  return [{ ...aboutLoan(loan.id, copy.id, loan.memberId), action: 'backdate', details }];
}

function entriesOf(event: LoanEvent): Entry[] {
  if (event.kind === 'lent' && event.command.channel === 'desk') {
    const { dueOn } = event.command;
    const about = aboutLoan(event.loanId, event.copy.id, event.member.id);
    const ownDueDate = dueOn ? [{ ...about, action: 'override', details: { dueOn } }] : [];
    return [
      ...overrideEntries(event.overridden, about),
      ...ownDueDate,
      ...backdatingEntries(event),
    ];
  }
  if (event.kind === 'returned') return backdatingEntries(event);
  if (event.kind !== 'renewed' && event.kind !== 'undone') return [];
  if (event.command.channel === 'self-service') return [];
  const { id: loanId, bookId, memberId } = event.loan;
  return event.kind === 'renewed'
    ? overrideEntries(event.overridden, aboutLoan(loanId, bookId, memberId))
    : [{ action: 'undo', loanId, bookId, memberId, details: { scan: event.scan } }];
}

/** Logs what staff did against the rules, backdated or undid. An ordinary loan is its own record. */
export function auditLoans(tx: Db, events: readonly LoanEvent[]): Promise<void> {
  const actions: Action[] = [];
  for (const event of events) {
    if (event.kind === 'deleting') continue;
    const { now: at, actorId } = event.command;
    if (actorId !== null)
      for (const entry of entriesOf(event)) actions.push({ at, actorId, ...entry });
  }
  return recordActions(tx, actions);
}
