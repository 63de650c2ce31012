import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { openDesk } from './desk-setup.ts';

describeEachDatabase("a member's own return", (kind) => {
  test("ends none of the desk's loans, unless the library is unstaffed", async () => {
    const desk = await openDesk(kind);
    const loans = [];
    for (const [role, channel] of [
      ['member', 'desk'],
      ['member', 'import'],
      ['member', 'unknown'],
      ['helper', 'desk'],
    ]) {
      const reader = await desk.member({ role });
      const { id } = await desk.lend(reader, await desk.book());
      await desk.execute(`update loans set channel = '${channel}' where id = ${id}`);
      loans.push({ reader, id });
    }
    const tryEach = async () => {
      const answers = [];
      for (const { reader, id } of loans) {
        const [{ returnAtDesk }] = (await reader.get('/me/shelf')).body.loans;
        answers.push([returnAtDesk, outcome(await reader.post(`/loans/${id}/return`))]);
      }
      return answers;
    };
    expect(await tryEach()).toEqual(Array(4).fill([true, '409 RETURN_AT_DESK']));
    expect(await desk.rows('select loan_id from active_loans')).toHaveLength(4);
    await desk.admin.patch('/settings', { unstaffed: true });
    expect(await tryEach()).toEqual(Array(4).fill([false, '200']));
  });

  test('puts a hold on the pull list, and a check-in makes it ready', async () => {
    const desk = await openDesk(kind);
    const [[reader, next], book] = [await desk.members(2), await desk.book()];
    const { id } = (await reader.post('/loans', { bookId: book.id })).body;
    const holdId = await desk.queue(next, book);
    expect(outcome(await reader.post(`/loans/${id}/return`))).toBe('200');
    expect((await desk.hold(holdId)).status).toBe('waiting');
    expect((await reader.get('/me/shelf')).body.loans).toMatchObject([{ isWanted: true }]);
    const { items } = (await desk.admin.get('/holds/pull-list')).body;
    expect(items).toMatchObject([{ id: holdId, bookId: book.id }]);
    expect((await desk.checkIn(book)).body.hold).toMatchObject({ id: holdId, status: 'ready' });
  });
});
