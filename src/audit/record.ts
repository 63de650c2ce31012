import type { Insertable } from 'kysely';
import type { Db } from '../db/db.ts';
import { type Params, prepared } from '../db/prepared.ts';
import type { Tables } from '../db/tables/index.ts';
import type { AuditEvent } from '../http/result.ts';

export interface Action extends AuditEvent {
  at: Date;
  actorId: number;
  /** The route, such as `PATCH /members/:id`, or a word such as `override`. */
  action: string;
}

const insertEntries = prepared((db, param: Params<{ rows: Insertable<Tables['audit_log']>[] }>) =>
  db.insertMany(
    'audit_log',
    ['at', 'actor_id', 'action', 'target', 'member_id', 'loan_id', 'book_id', 'details'],
    param('rows'),
  ),
);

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
  await insertEntries(tx, { rows });
}
