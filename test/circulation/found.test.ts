import { expect, test } from 'vitest';
import { foundLoans } from '../../src/db/migrations/010-found-loans.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { emptyLibrary, lines, problemsOf, transferring } from '../support/importing.ts';
import { noon, openDesk } from './desk-setup.ts';

const [LOST_AT, FOUND_AT] = [noon('2027-03-03'), noon('2027-03-05')];

describeEachDatabase('a loan that ended as lost', (kind) => {
  async function lose() {
    const desk = await openDesk(kind);
    const reader = await desk.member({ name: 'Ada', card: 'M1' });
    const book = await desk.book({ barcode: 'B1' });
    const mark = (state) => desk.admin.post(`/books/${book.id}/state`, { state });
    const { id } = await desk.lend(reader, book);
    desk.setTime(LOST_AT);
    await mark('lost');
    desk.setTime(FOUND_AT);
    return { desk, reader, book, mark, id };
  }

  test.each([
    ['scanned in', ({ desk, book }) => desk.checkIn(book)],
    [
      'lent again',
      ({ desk, reader, book }) => desk.lend(reader, book, { override: ['BOOK_NOT_CIRCULATING'] }),
    ],
    ['set back to circulating', ({ mark }) => mark('circulating')],
    ['marked damaged', ({ mark }) => mark('damaged')],
    [
      'restored with others, as after a stocktake',
      ({ desk, book }) =>
        desk.admin.post('/books/states', { bookIds: [book.id], state: 'circulating' }),
    ],
  ])('is found when its copy is %s', async (_way, find) => {
    const story = await lose();
    const lost = { endedAs: 'lost', returnedAt: LOST_AT };
    expect(await story.desk.loan(story.id)).toMatchObject({ ...lost, foundAt: null });
    await find(story);
    expect(await story.desk.loan(story.id)).toMatchObject({ ...lost, foundAt: FOUND_AT });
  });

  test('is not found by writing the copy off, and the desk names its borrower once', async () => {
    const { desk, book, mark, id } = await lose();
    await mark('withdrawn');
    expect((await desk.loan(id)).foundAt).toBeNull();
    expect((await desk.checkIn(book)).body).toMatchObject({
      loan: null,
      lostLoan: { id, memberName: 'Ada', foundAt: FOUND_AT },
    });
    desk.setTime(noon('2027-03-06'));
    await mark('lost');
    expect((await desk.checkIn(book)).body).toEqual({ loan: null, hold: null, notice: 'found' });
    expect((await desk.loan(id)).foundAt).toBe(FOUND_AT);
  });

  test('that an older version saw again is found by the upgrade', async () => {
    const { desk, reader, book, id } = await lose();
    await desk.checkIn(book);
    desk.setTime(noon('2027-03-06'));
    await desk.lend(reader, book);
    await desk.database.transaction(async (tx) => {
      await tx.updateTable('loans').set({ found_at: null }).execute();
      await tx.query({ sql: foundLoans({}).at(-1) });
    });
    expect((await desk.loan(id)).foundAt).toBe(FOUND_AT);
  });

  test('is not exported as returned, and is imported as it was', async () => {
    const { desk, book } = await lose();
    await desk.checkIn(book);
    const file = await transferring(desk.services).export('loans');
    expect(file).toContain(`2027-03-15,,0,,lost,${LOST_AT},${FOUND_AT}`);

    const here = transferring(desk.services);
    await desk.book({ barcode: 'B2' });
    await here.import('loans', file.replace(',B1,', ',B2,'));
    const stored = { ended_as: 'lost', returned_at: LOST_AT, found_at: FOUND_AT };
    expect(await desk.rows('select ended_as, returned_at, found_at from loans')).toEqual([
      stored,
      stored,
    ]);
  });
});

test('an imported ending that is unknown, or has no date, lends nothing', async () => {
  const library = await emptyLibrary();
  const file = lines('Card,Barcode,Ended as,Ended at', 'A,1,lost,', 'A,2,eaten,2020-03-02');
  expect(problemsOf(await library.import('loans', file))).toEqual([
    '2 ENDING_INVALID',
    '3 ENDING_INVALID',
  ]);
});
