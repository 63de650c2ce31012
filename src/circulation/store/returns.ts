import { type Ids, idsOf, preparedForIds } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import type { Tables } from '../../db/tables/index.ts';
import type { CheckedIn } from '../events.ts';
import type { LoanRow } from '../loans/loan.ts';
import { emit } from '../reactions/emit.ts';
import { type AfterHistory, observeEach } from './after-history.ts';

const toRow = ({
  id,
  returnedAt,
  dueOn,
  renewals,
  endedAs,
  command,
}: LoanRow & Pick<CheckedIn, 'command'>) => ({
  id,
  returned_at: returnedAt,
  due_on: dueOn,
  renewals,
  ended_as: endedAs,
  return_channel: command.channel,
});

const COLUMNS = ['id', 'returned_at', 'due_on', 'renewals', 'ended_as', 'return_channel'] as const;

const closeHistory = prepared((db, param: Params<Ids & { rows: ReturnType<typeof toRow>[] }>) =>
  db
    .updateTable('loans')
    .from(db.rowsLike('loans', COLUMNS, param('rows')).as('closed'))
    .set(({ ref }) => ({
      returned_at: ref('closed.returned_at'),
      due_on: ref('closed.due_on'),
      renewals: ref('closed.renewals'),
      ended_as: ref('closed.ended_as'),
      return_channel: ref('closed.return_channel'),
    }))
    .whereRef('loans.id', '=', 'closed.id')
    .where(db.oneOf('loans.id', param('ids'))),
);

const deleteActive = preparedForIds((db, ids) =>
  db.deleteFrom('active_loans').where(db.oneOf('book_id', ids)),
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

/** Ends loans, both rows or neither. Of a copy that was not out, only the time of the scan is kept. */
export async function saveReturns(tx: Db, events: CheckedIn[], observer?: AfterHistory) {
  const ended = events.flatMap(({ command, loan }) => (loan ? { command, ...loan } : []));
  if (ended.length > 0) {
    const bookIds = ended.map(({ bookId }) => bookId);
    const history = closeHistory(tx, { rows: ended.map(toRow), ids: idsOf(ended) });
    if (observer) await history.then(() => observeEach(observer, ended));
    await Promise.all([history, deleteActive(tx, bookIds)]);
  }
  const idle = new Map(events.filter(({ loan }) => !loan).map(({ copy, at }) => [copy.id, at]));
  const rows = [...idle].map(([book_id, at]) => ({ book_id, scanned_at: at.toISOString() }));
  if (rows.length > 0) await saveIdleReturns(tx, { rows });
  await emit(tx, events);
}
