import { getBook } from '../catalogue/book-queries.ts';
import type { Db } from '../db/db.ts';
import { Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { type BookState, type Copy, lockCopies, lockCopy, setStates } from './copies.ts';
import { releaseBooks } from './holds/ending.ts';
import { holdOrNull } from './holds/hold.ts';
import { offerCopies } from './holds/queue.ts';
import { findLoan } from './loans/loan.ts';
import { takeBack } from './loans/return.ts';

/** A copy that leaves circulation ends its loan and gives up its hold; one that returns is offered. */
async function changeStates(tx: Db, copies: Copy[], state: BookState, now: Date) {
  const ids = copies.filter((copy) => copy.state !== state).map(({ id }) => id);
  if (state === 'circulating') {
    await setStates(tx, ids, state);
    await offerCopies(tx, ids, now);
    return ids.length;
  }
  const endings = copies
    .filter(({ loanId }) => loanId !== null)
    .map(({ id }) => ({ bookId: id, endedAs: state, now, isSelfService: false }));
  if (endings.length > 0) await takeBack(tx, endings);
  await setStates(tx, ids, state);
  await releaseBooks(tx, ids, now);
  return ids.length;
}

export function bookStateRoutes(api: Api) {
  api.write('POST /books/:id/state', async (tx, { params: { id }, body, now }) => {
    const before = await lockCopy(tx, id);
    await changeStates(tx, [before], body.state, now);
    const after = await lockCopy(tx, id);
    const loan = after.loanId === null ? await findLoan(tx, before.loanId, now) : null;
    const hold = await holdOrNull(tx, after.holdId);
    return {
      value: { book: await getBook(tx, id), loan, hold },
      subjects: [loan?.memberId ?? null, hold?.memberId ?? null],
      event: { bookId: id, memberId: (loan ?? hold)?.memberId },
    };
  });

  api.write('POST /books/states', async (tx, { body: { bookIds, state }, now }) => {
    const copies = await lockCopies(tx, bookIds);
    for (const bookId of bookIds) {
      const copy = copies.get(bookId);
      if (!copy) throw new Problem({ code: 'BOOK_NOT_FOUND', bookId });
      // It was lent since the list was made, so it is not missing after all.
      if (copy.loanId !== null) throw new Problem({ code: 'BOOK_ON_LOAN', bookId });
    }
    return {
      value: { changed: await changeStates(tx, [...copies.values()], state, now) },
      subjects: [],
    };
  });
}
