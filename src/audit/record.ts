import type { Db } from '../db/db.ts';
import type { AuditEvent } from '../http/result.ts';

export interface Action extends AuditEvent {
  at: Date;
  actorId: number;
  /** The route, such as `PATCH /members/:id`, or a word such as `override`. */
  action: string;
}

/** Logs what staff did, in one statement of the transaction that did it. */
export async function recordActions(tx: Db, actions: Action[]): Promise<void> {
  if (actions.length === 0) return;
  const rows = actions.map(({ at, actorId, action, target, details, ...about }) => ({
    at: at.toISOString(),
    actor_id: actorId,
    action,
    target,
    member_id: about.memberId,
    loan_id: about.loanId,
    book_id: about.bookId,
    details: details && JSON.stringify(details),
  }));
  await tx.insertRows('audit_log', rows).execute();
}
