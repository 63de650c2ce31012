import { expect, test } from 'vitest';
import { openDesk } from '../circulation/desk-setup.ts';
import { describeEachDatabase } from '../support/databases.ts';

describeEachDatabase('the catalogue as a reader sees it', (kind) => {
  test('counts a reference copy as available only to those who may borrow it', async () => {
    const desk = await openDesk(kind);
    const [pupil, teacher] = [await desk.member(), await desk.member({ category: 'Teacher' })];
    const { titleId } = await desk.book({ title: 'Atlas', type: 'RÉFÉRENCE' });
    await desk.book({ title: 'Novel' });
    await desk.addRule({ type: 'référence', referenceOnly: true });
    await desk.addRule({ type: 'référence', category: 'teacher', referenceOnly: false });
    const available = async (caller, more = '') =>
      (await caller.get(`/titles?available=true${more}`)).body.items.map(({ title }) => title);

    expect(await available(pupil)).toEqual(['Novel']);
    expect(await available(teacher)).toEqual(['Novel', 'Atlas']);
    expect(await available(desk.admin)).toEqual(['Novel', 'Atlas']);
    expect(await available(desk.admin, '&toBorrow=true')).toEqual(['Novel']);
    expect((await pupil.get(`/titles/${titleId}`)).body).toMatchObject({
      available: 0,
      referenceCopies: 1,
      books: [{ referenceOnly: true }],
    });

    await desk.admin.patch('/rules/default', { referenceOnly: true });
    expect(await available(teacher)).toEqual(['Atlas']);
  });

  test('shows a title without copies only through its label, or their own hold or loan', async () => {
    const desk = await openDesk(kind);
    const [[borrower, waiter, other], book] = [await desk.members(3), await desk.book()];
    await desk.lend(borrower, book);
    await desk.queue(waiter, book);
    await desk.admin.post(`/books/${book.id}/state`, { state: 'lost' });
    const path = `/titles/${book.titleId}`;

    for (const member of [borrower, waiter])
      expect((await member.get(path)).body).toMatchObject({ copies: 0, books: [] });
    expect((await waiter.get('/me/shelf')).body.holds).toMatchObject([{ hasCopy: false }]);
    expect((await other.get(path)).status).toBe(404);
    expect((await other.get('/titles')).body.items).toEqual([]);
    expect((await other.get(`${path}?barcode=${book.barcode}`)).body.books).toMatchObject([
      { id: book.id, status: 'lost' },
    ]);
  });
});
