import { CommandsFailed } from '@lendonce/idempotency';
import type { Db } from '../../db/db.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import { observeEach } from '../../http/observers.ts';
import { refusalResponse } from '../../http/responses.ts';
import type { Observers } from '../../http/services.ts';
import { setStates } from '../copies.ts';
import { releaseBooks } from '../holds/ending.ts';
import { offerCopies } from '../holds/queue.ts';
import type { Obstacle, Refusal } from '../obstacles.ts';
import { loadLendFacts } from './lend-facts.ts';
import {
  decideRound,
  type LendCommand,
  type LendFacts,
  type Lending,
  type NewLoan,
} from './lend-rules.ts';
import { fileReview } from './scan-order.ts';

export type LendOutcome =
  | { loanId: number; overridden: Obstacle[] }
  | { reviewId: number }
  | (Refusal & { otherLoanId?: number | undefined });

const insertLoans = prepared((db, param: Params<{ rows: NewLoan[] }>) =>
  db.insertMany(
    'loans',
    [
      'id',
      'book_id',
      'member_id',
      'loaned_at',
      'due_on',
      'renewals',
      'overrides',
      'borrower_grade',
      'borrower_group',
    ],
    param('rows'),
  ),
);

const insertActive = prepared(
  (db, param: Params<{ rows: { book_id: number; loan_id: number }[] }>) =>
    db
      .insertMany('active_loans', ['book_id', 'loan_id'], param('rows'))
      .onConflict((conflict) => conflict.column('book_id').doNothing())
      .returning('book_id'),
);

/** Writes both rows of each loan, in one round trip unless a test watches between them. */
async function writeLoans(
  tx: Db,
  rows: NewLoan[],
  observe: Observers['after-history'],
  commandOfBook: (bookId: number) => number,
) {
  if (rows.length === 0) return;
  const history = insertLoans(tx, { rows });
  const loans = rows.map(({ id, book_id }) => ({ id, bookId: book_id }));
  await observeEach(observe, history, loans, commandOfBook);

  // In one order everywhere, so that two batches that share books cannot deadlock.
  const active = rows
    .map(({ id, book_id }) => ({ book_id, loan_id: id }))
    .sort((a, b) => a.book_id - b.book_id);
  const [, won] = await Promise.all([history, insertActive(tx, { rows: active })]);
  if (won.length === active.length) return;
  const wonIds = new Set(won.map(({ book_id }) => book_id));
  const lost = active.filter(({ book_id }) => !wonIds.has(book_id));
  throw new CommandsFailed(
    lost.map(({ book_id }) => [commandOfBook(book_id), refusalResponse({ code: 'LOAN_CONFLICT' })]),
  );
}

/** What the rarer loan also does: it fulfils a hold, displaces one, or brings a book back into use. */
async function followUp(tx: Db, { row, copy, hold }: Lending, now: Date) {
  if (copy.state !== 'circulating') await setStates(tx, [copy.id], 'circulating');
  if (hold) {
    await tx
      .updateTable('holds')
      .set({ status: 'fulfilled', ended_at: row.loaned_at, loan_id: row.id })
      .where('id', '=', hold.id)
      .execute();
  }
  if (copy.holdId !== null && copy.holdId !== hold?.id) await releaseBooks(tx, [copy.id], now);
  if (hold?.bookId && hold.bookId !== copy.id) await offerCopies(tx, [hold.bookId], now);
}

/**
 * Lends books, as if one after another. Whoever passes a command with leeway must first have
 * locked its member and its copy.
 */
export async function lend(
  tx: Db,
  commands: LendCommand[],
  observers: Observers = {},
  loaded?: LendFacts,
) {
  const outcomes: LendOutcome[] = [];
  while (outcomes.length < commands.length) {
    const first = outcomes.length;
    const round = commands.slice(first);
    const facts = (first === 0 && loaded) || (await loadLendFacts(tx, round));
    const decisions = decideRound(facts, round);
    const rows = decisions.flatMap((decision) => ('row' in decision ? decision.row : []));
    await writeLoans(
      tx,
      rows,
      observers['after-history'],
      (bookId) => first + decisions.findIndex((d) => 'row' in d && d.copy.id === bookId),
    );
    for (const [index, decision] of decisions.entries()) {
      const { bookId = 0, now } = round[index] as LendCommand;
      if ('review' in decision) outcomes.push(await fileReview(tx, decision.review));
      else if ('row' in decision) {
        const { row, hold, overridden } = decision;
        if (hold || overridden.length > 0) await followUp(tx, decision, now);
        outcomes.push({ loanId: row.id, overridden });
      } else if (decision.refused === 'LOAN_CONFLICT') {
        const otherLoanId = facts.copies.get(bookId)?.loanId ?? facts.lent.get(bookId);
        outcomes.push({ ...decision, otherLoanId });
      } else outcomes.push(decision);
    }
  }
  return outcomes;
}
