import { expect, test } from 'vitest';
import { describeEachDatabase } from '../support/databases.ts';
import { lines, transferring } from '../support/importing.ts';
import { noon, openDesk } from './desk-setup.ts';

const ORIGINS = 'select channel, member_id, actor_id from loans order by id';
const origins = async (desk) => (await desk.rows(ORIGINS)).map(Object.values);

describeEachDatabase("a loan's channel and actor", (kind) => {
  /** A reader borrows alone and at the desk, and the librarian borrows too. All three come back. */
  async function threeLoans() {
    const desk = await openDesk(kind);
    const [reader, librarian] = [await desk.member(), await desk.member({ role: 'librarian' })];
    const books = await desk.books(3);
    await reader.post('/loans', { bookId: books[0].id });
    await librarian.post('/desk/checkouts', { card: reader.card, barcode: books[1].barcode });
    await librarian.post('/loans', { bookId: books[2].id });
    for (const book of books) await desk.checkIn(book);
    return { desk, reader, librarian, books };
  }

  test('are recorded, and are not shown', async () => {
    const { desk, reader, librarian, books } = await threeLoans();
    const file = lines('Card,Barcode,Loaned on', `${reader.card},${books[0].barcode},2027-02-20`);
    await transferring(desk.services).import('loans', file);
    expect(await origins(desk)).toEqual([
      ['self-service', reader.id, reader.id],
      ['desk', reader.id, librarian.id],
      ['desk', librarian.id, librarian.id],
      ['import', reader.id, null],
    ]);
    expect(JSON.stringify(await desk.loan(1000))).not.toMatch(/channel|actor/i);
  });

  test('an erased borrower is cleared as the actor, and so are erased staff', async () => {
    const { desk, reader, librarian } = await threeLoans();
    await desk.admin.delete(`/members/${reader.id}`);
    expect((await origins(desk)).slice(0, 2)).toEqual([
      ['self-service', null, null],
      ['desk', null, librarian.id],
    ]);
    await desk.admin.delete(`/members/${librarian.id}`);
    expect((await origins(desk)).slice(1)).toEqual([
      ['desk', null, null],
      ['desk', null, null],
    ]);
  });

  test('a forgotten borrower is cleared as the actor, and staff who served them are not', async () => {
    const { desk, librarian } = await threeLoans();
    expect(
      (await desk.admin.patch('/settings/members', { forgetBorrowerAfterDays: 7 })).status,
    ).toBe(200);
    desk.setTime(noon('2027-03-15'));
    await desk.tasks.run('forget');
    expect(await origins(desk)).toEqual([
      ['self-service', null, null],
      ['desk', null, librarian.id],
      ['desk', null, null],
    ]);
  });

  test('lifting a suspension leaves the loan as it was', async () => {
    const desk = await openDesk(kind, { settings: { lateness: 'suspend' } });
    const [reader, book] = [await desk.member(), await desk.book()];
    const { id } = await desk.lend(reader, book);
    desk.setTime(noon('2027-03-17'));
    await desk.checkIn(book);
    const history = await desk.rows('select * from loans');
    await desk.admin.delete(`/members/${reader.id}/suspension`);
    expect(await desk.rows('select * from loans')).toEqual(history);
    expect(
      await desk.rows('select member_id, loan_id, last_day, lifted_at from suspensions'),
    ).toEqual([
      { member_id: reader.id, loan_id: id, last_day: '2027-03-19', lifted_at: noon('2027-03-17') },
    ]);
    expect((await desk.loan(id)).suspendedUntil).toBeNull();
  });
});
