import { placeHold } from '../circulation/holds/placing.ts';
import { offerCopies } from '../circulation/holds/queue.ts';
import { importOpenLoans } from '../circulation/loans/import.ts';
import { NO_OVERRIDES } from '../circulation/overrides.ts';
import { addPastLoans } from '../circulation/store/history.ts';
import type { Db } from '../db/db.ts';
import { addDays, DAY_MS, dayOf } from '../time/days.ts';
import { inventHistory, LOAN_DAYS } from './history.ts';

const HOLDS_ON_SHELF = 8;
const HOLDS_ON_LOAN = 4;
const HOLDS_READY = 4;

interface Stock {
  books: { id: number; titleId: number }[];
  timeZone: string;
  now: Date;
}

const selectBorrowers = (tx: Db) =>
  tx
    .selectFrom('members')
    .select(['id', 'grade', 'group_name'])
    .where('role', '!=', 'admin')
    .orderBy('id');

export async function addLoans(tx: Db, { books, timeZone, now }: Stock) {
  const ids = books.map(({ id }) => id);
  const history = inventHistory(ids, await selectBorrowers(tx).execute(), now);
  const past = history
    .filter(({ returnedAt }) => returnedAt <= now)
    .map(({ member, ...loan }) => ({
      ...loan,
      memberId: member.id,
      dueOn: addDays(dayOf(loan.loanedAt, timeZone), LOAN_DAYS),
      grade: member.grade,
      group: member.group_name,
    }));
  await addPastLoans(tx, past);
  const open = history.filter(({ returnedAt }) => returnedAt > now);
  await importOpenLoans(
    tx,
    open.map(({ bookId, member, loanedAt }) => ({ bookId, memberId: member.id, loanedAt })),
    now,
  );
}

const onePerTitle = (books: Stock['books']) => [
  ...new Map(books.map((book) => [book.titleId, book])).values(),
];

/** Members with nothing out each ask for a title of their own, and some have been served. */
export async function addHolds(tx: Db, { books, now }: Stock) {
  const out = await tx.selectFrom('active_loans').select('book_id').execute();
  const onShelf = books.filter(({ id }) => !out.some(({ book_id }) => book_id === id));
  const allOut = books.filter(({ titleId }) => !onShelf.some((book) => book.titleId === titleId));
  const wanted = [
    ...onePerTitle(onShelf)
      .filter((_, index) => index % 5 === 1)
      .slice(0, HOLDS_ON_SHELF),
    ...onePerTitle(allOut).slice(0, HOLDS_ON_LOAN),
  ];
  const borrowing = tx.selectFrom('loans').select('member_id').where('returned_at', 'is', null);
  const idle = await selectBorrowers(tx)
    .where('id', 'not in', borrowing)
    .where('grade', 'is not', null)
    .execute();

  for (const [index, { titleId }] of wanted.entries()) {
    const { id } = idle[(index * 5) % idle.length] as { id: number };
    const placedAt = new Date(now.getTime() - ((wanted.length - index) * DAY_MS) / 4);
    await placeHold(tx, {
      memberId: id,
      actorId: id,
      titleId,
      overrides: NO_OVERRIDES,
      now: placedAt,
    });
  }
  const fetched = wanted.slice(0, HOLDS_READY).map(({ id }) => id);
  await offerCopies(tx, fetched, now);
}
