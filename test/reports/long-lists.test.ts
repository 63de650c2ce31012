import { expect, test } from 'vitest';
import { addBooks } from '../../src/catalogue/book-writing.ts';
import { importOpenLoans } from '../../src/circulation/loans/import.ts';
import { addMembers } from '../../src/members/writing.ts';
import { allPages } from '../members/setup.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';

/** Enough that a list is walked in order, where a shorter one is sorted. */
const PUPILS = 2400;

describeEachDatabase('lists of thousands', (kind) => {
  test('come whole and in the order of the classes, namesakes included', async () => {
    const library = await startLibrary(kind);
    const { titleId } = await library.book();
    const now = new Date(START);
    const pupils = Array.from({ length: PUPILS }, (_, n) => {
      return { name: 'Kim', card: `P${n}`, grade: '1', group: String((n * 5) % 12) };
    });
    const late = pupils.filter((_, n) => n % 10 > 0);
    await library.database.transaction(async (tx) => {
      const members = await addMembers(tx, pupils, now);
      const copies = pupils.map(() => ({ titleId }));
      const books = await addBooks(tx, copies, now);
      const loans = members.map(({ id }, n) => {
        const dueOn = n % 10 > 0 ? '2027-03-02' : '2027-06-01';
        return { memberId: id, bookId: books[n].id, loanedAt: now, dueOn };
      });
      await importOpenLoans(tx, loans, now);
    });
    library.setTime('2027-04-01T09:00Z');

    const cards = (rows) => rows.map(({ card }) => card);
    const listed = async (path) => cards(await allPages(library.admin, `${path}&limit=700`));
    const inOrder = (rows) => cards(rows.toSorted((a, b) => a.group - b.group));
    expect(await listed('/reports/overdue?format=json')).toEqual(inOrder(late));
    expect(await listed('/notices?kind=overdue')).toEqual(inOrder(late));
    expect(await listed('/members?grade=1&sort=group')).toEqual(inOrder(pupils));
  });
});
