// This folder is the loan store: the only code that writes `loans` and `active_loans`.
import type { Db } from '../../db/db.ts';
import { Rollback } from '../../db/operation.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import type { Tables } from '../../db/tables/index.ts';
import { Problem } from '../../errors/problem.ts';
import type { Lent } from '../events.ts';
import { toOverridesColumn } from '../overrides.ts';
import { emit } from '../reactions/emit.ts';
import { type AfterHistory, observeEach } from './after-history.ts';

const toRow = ({ command, loanId, member, copy, at, dueOn, overridden }: Lent) => ({
  id: loanId,
  book_id: copy.id,
  member_id: member.id,
  loaned_at: at.toISOString(),
  due_on: dueOn,
  renewals: command.imported?.renewals ?? 0,
  overrides: toOverridesColumn(overridden),
  borrower_grade: member.grade,
  borrower_group: member.group,
  channel: command.channel,
  actor_id: command.actorId,
});

const COLUMNS = [
  'id',
  'book_id',
  'member_id',
  'loaned_at',
  'due_on',
  'renewals',
  'overrides',
  'borrower_grade',
  'borrower_group',
  'channel',
  'actor_id',
] as const;

const insertHistory = prepared((db, param: Params<{ rows: ReturnType<typeof toRow>[] }>) =>
  db.insertMany('loans', COLUMNS, param('rows')),
);

const insertActive = prepared((db, param: Params<{ rows: Tables['active_loans'][] }>) =>
  db
    .insertMany('active_loans', ['book_id', 'loan_id'], param('rows'))
    .onConflict((conflict) => conflict.column('book_id').doNothing())
    .returning('book_id'),
);

/** Writes both rows of each loan in one round trip. The key of `active_loans` settles any race. */
export async function saveLends(tx: Db, events: Lent[], observer?: AfterHistory): Promise<void> {
  if (events.length === 0) return;
  const history = insertHistory(tx, { rows: events.map(toRow) });
  if (observer) {
    const loans = events.map(({ command, loanId: id, copy }) => ({ command, id, bookId: copy.id }));
    await history.then(() => observeEach(observer, loans));
  }
  // In one order everywhere, so that two batches that share copies cannot deadlock.
  const rows = events
    .map(({ copy, loanId }) => ({ book_id: copy.id, loan_id: loanId }))
    .sort((a, b) => a.book_id - b.book_id);
  const [, won] = await Promise.all([history, insertActive(tx, { rows })]);
  if (won.length < events.length) {
    const losers = events.filter(({ copy }) => !won.some(({ book_id }) => book_id === copy.id));
    const error = new Problem('LOAN_CONFLICT');
    throw new Rollback(losers.map(({ command }) => ({ command, error })));
  }
  await emit(tx, events);
}
