import { expect, test } from 'vitest';
import { describeEachDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';
import { lend, tablesWith } from './setup.ts';

async function start(kind, periods) {
  const library = await startLibrary(kind);
  await library.admin.patch('/settings/members', periods);
  async function forgetAt(instant) {
    library.setTime(instant);
    await library.tasks.run('forget');
    expect(library.logged.filter(({ err }) => err)).toEqual([]);
    return (await library.rows('select member_id from loans order by id')).map(
      (row) => row.member_id,
    );
  }
  return { library, forgetAt, ada: await library.member({ name: 'Ada', grade: '4' }) };
}

const retire = ({ admin }, ...members) =>
  admin.post('/members/bulk', {
    steps: [{ who: { ids: members.map(({ id }) => id) }, set: { retired: true } }],
  });

describeEachDatabase('keeping history for a time', (kind) => {
  test('by default nothing is forgotten', async () => {
    const { library, forgetAt, ada } = await start(kind, {});
    await (await lend(library, ada)).giveBack();
    await retire(library, ada);
    expect(await forgetAt('2047-01-01T00:00Z')).toEqual([ada.id]);
  });

  test('after the period a returned loan has no borrower, note, hold or entry that names one', async () => {
    const { library, forgetAt, ada } = await start(kind, { forgetBorrowerAfterDays: 30 });
    const book = await library.book({ title: 'Private' });
    await ada.post('/holds', { titleId: book.titleId });
    const { location } = (await ada.post('/loans', { bookId: book.id })).headers;
    await ada.post(`${location}/notes`, { text: 'Scribbled by me' });
    await library.admin.post(`${location}/return`);
    await lend(library, ada);
    const linking = () =>
      library.rows('select id from audit_log where member_id is not null and loan_id is not null');
    expect(await linking()).toHaveLength(1);

    expect(await forgetAt('2027-03-31T09:00Z')).toEqual([ada.id, ada.id]);
    expect(await forgetAt('2027-03-31T09:01Z')).toEqual([null, ada.id]);
    expect(await linking()).toEqual([]);
    expect(await library.rows('select id from holds')).toEqual([]);
    expect(await tablesWith(library, 'Scribbled')).toEqual([]);
    expect((await library.admin.get('/reports/groups')).body.items).toEqual([
      { grade: '4', group: null, loans: 2 },
    ]);
    expect(await library.faults()).toEqual([]);
  });

  test('after the period the log no longer says who lost a book', async () => {
    const { library, forgetAt, ada } = await start(kind, { forgetBorrowerAfterDays: 30 });
    const book = await library.book();
    await ada.post('/loans', { bookId: book.id });
    await library.admin.post(`/books/${book.id}/state`, { state: 'lost' });
    const named = () => library.rows(`select member_id from audit_log where book_id = ${book.id}`);
    expect(await named()).toEqual([{ member_id: ada.id }]);

    expect(await forgetAt('2027-04-01T09:00Z')).toEqual([null]);
    expect(await named()).toEqual([{ member_id: null }]);
  });

  test('a loan keeps its borrower while the suspension that it earned lasts', async () => {
    const { library, forgetAt, ada } = await start(kind, { forgetBorrowerAfterDays: 7 });
    await library.admin.patch('/settings', { lateness: 'suspend' });
    const loan = await lend(library, ada);
    library.setTime('2027-04-15T09:00Z');
    await loan.giveBack();
    expect(await forgetAt('2027-05-01T09:00Z')).toEqual([ada.id]);
    expect(await forgetAt('2027-06-01T09:00Z')).toEqual([null]);
  });

  test('the retired are erased after their period, unless they still have a book', async () => {
    const { library, forgetAt, ada } = await start(kind, { eraseRetiredAfterDays: 30 });
    const ben = await library.member({ name: 'Ben' });
    await (await lend(library, ada)).giveBack();
    await lend(library, ben);
    await retire(library, ada, ben);
    expect(await forgetAt('2027-03-30T09:00Z')).toEqual([ada.id, ben.id]);
    expect(await forgetAt('2027-04-01T09:00Z')).toEqual([null, ben.id]);
    expect((await library.admin.get('/members?status=retired')).body.items).toMatchObject([
      { name: 'Ben' },
    ]);
  });
});
