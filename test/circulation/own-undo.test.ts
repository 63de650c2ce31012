import { expect, test } from 'vitest';
import { describeEachDatabase } from '../support/databases.ts';
import { START } from '../support/library.ts';
import { openDesk } from './desk-setup.ts';

const told = ({ status, body }) => [status, body?.code, body?.reason].filter(Boolean).join(' ');
const borrow = async (member, book) => (await member.post('/loans', { bookId: book.id })).body.id;
const giveBack = (member, id) => member.post(`/loans/${id}/return`);
const undoReturn = (member, id, options) =>
  member.post(`/loans/${id}/undo-return`, undefined, options);
const undoCancel = (member, id, options) =>
  member.post(`/holds/${id}/undo-cancel`, undefined, options);

describeEachDatabase('a member who undoes', (kind) => {
  async function open(options) {
    let now = Date.parse(START);
    const desk = await openDesk(kind, { clock: () => new Date(now), ...options });
    const [ada, bo] = await desk.members(2);
    const passMinutes = (minutes) => {
      now += minutes * 60_000;
    };
    return { desk, ada, bo, book: await desk.book(), passMinutes };
  }

  test('a return has the loan again, once, and the next reader waits again', async () => {
    const { desk, ada, bo, book } = await open();
    const id = await borrow(ada, book);
    const [before, holdId] = [await desk.loan(id), await desk.queue(bo, book)];
    await giveBack(ada, id);
    expect(await desk.rows('select return_channel from loans')).toEqual([
      { return_channel: 'self-service' },
    ]);
    expect((await ada.get('/me/shelf')).body.loans).toMatchObject([
      { id, canUndo: true, isWanted: true },
    ]);
    expect(told(await undoReturn(bo, id))).toBe('404 LOAN_NOT_FOUND');
    expect(told(await undoReturn(desk.admin, id))).toBe('404 LOAN_NOT_FOUND');

    expect((await undoReturn(ada, id, { key: 'k' })).body).toEqual(before);
    expect(await desk.hold(holdId)).toMatchObject({ status: 'waiting', position: 1 });
    expect(told(await undoReturn(ada, id))).toBe('409 CANNOT_UNDO stillOut');
    await giveBack(ada, id);
    expect((await undoReturn(ada, id, { key: 'k' })).body).toEqual(before);
    expect(await desk.statusOf(book)).toBe('available');
    expect((await desk.admin.get('/audit?action=undo')).body.items).toEqual([]);
  });

  test('a return is refused once the library or another reader has acted, or time is up', async () => {
    const { desk, ada, bo, passMinutes } = await open();
    const cases = {
      lentAgain: (book) => borrow(bo, book),
      checkedIn: (book) => desk.checkIn(book),
      notCirculating: (book) => desk.admin.post(`/books/${book.id}/state`, { state: 'damaged' }),
      heldSince: (book) => desk.queue(ada, book),
      tooLate: () => passMinutes(6),
    };
    for (const [reason, act] of Object.entries(cases)) {
      const book = await desk.book({ title: reason });
      const id = await borrow(ada, book);
      await giveBack(ada, id);
      await act(book);
      expect(told(await undoReturn(ada, id))).toBe(`409 CANNOT_UNDO ${reason}`);
    }
    const book = await desk.book({ title: 'At the desk' });
    const id = await borrow(ada, book);
    await desk.checkIn(book);
    expect(told(await undoReturn(ada, id))).toBe('409 CANNOT_UNDO notYours');
    expect((await ada.get('/loans?status=open')).body.items).toEqual([]);
  });

  test('a return gets no loan beyond the limit, also in a race with a borrow', async () => {
    const { desk, ada, book } = await open({ rule: { maxLoans: 1 } });
    const [id, other] = [await borrow(ada, book), await desk.book({ title: 'Other' })];
    await giveBack(ada, id);
    const answers = await Promise.all([
      ada.post('/loans', { bookId: other.id }),
      undoReturn(ada, id),
    ]);
    expect(answers.map(told)).toContain('409 LOAN_LIMIT_REACHED');
    expect((await ada.get('/loans?status=open')).body.items).toHaveLength(1);
  });

  test.each(['suspend', 'block'])(
    'a late return under "%s" gains nothing by it',
    async (lateness) => {
      const { desk, ada, book, passMinutes } = await open({
        settings: { lateness },
        rule: { loanDays: 1 },
      });
      const [id, other] = [await borrow(ada, book), await desk.book({ title: 'Other' })];
      passMinutes(5 * 24 * 60);
      await giveBack(ada, id);
      expect(await desk.rows('select id from suspensions')).toHaveLength(
        lateness === 'suspend' ? 1 : 0,
      );
      await borrow(ada, other);
      expect(told(await undoReturn(ada, id))).toBe(
        lateness === 'suspend' ? '200' : '409 CANNOT_UNDO borrowedSince',
      );
      expect(await desk.rows('select id from suspensions')).toEqual([]);
    },
  );

  test('a cancellation has its place again, and its copy with the old pickup date', async () => {
    const { desk, ada, bo, book, passMinutes } = await open();
    const [first, second] = [await desk.queue(ada, book), await desk.queue(bo, book)];
    await ada.delete(`/holds/${first}`);
    expect((await undoCancel(ada, first)).body).toMatchObject({ status: 'waiting', position: 1 });

    const { hold } = (await desk.checkIn(book)).body;
    passMinutes(2 * 24 * 60);
    await ada.delete(`/holds/${first}`);
    expect((await desk.hold(second)).status).toBe('ready');
    expect(told(await undoCancel(bo, first))).toBe('404 HOLD_NOT_FOUND');
    expect((await undoCancel(ada, first, { key: 'k' })).body).toEqual(hold);
    expect((await undoCancel(ada, first, { key: 'k' })).body).toEqual(hold);
    expect(told(await undoCancel(ada, first))).toBe('409 CANNOT_UNDO stillHeld');
    expect(await desk.hold(second)).toMatchObject({ status: 'waiting', position: 1 });

    await ada.delete(`/holds/${first}`);
    await borrow(bo, book);
    expect((await undoCancel(ada, first)).body).toMatchObject({
      status: 'waiting',
      position: 1,
      bookId: null,
    });
  });

  test('a cancellation is refused if staff made it, beyond the limit, beside a new hold, or late', async () => {
    const { desk, ada, book, passMinutes } = await open({ rule: { maxHolds: 1 } });
    const byStaff = await desk.queue(ada, book);
    await desk.admin.delete(`/holds/${byStaff}`);
    expect(told(await undoCancel(ada, byStaff))).toBe('409 CANNOT_UNDO notYours');

    const id = await desk.queue(ada, book);
    await ada.delete(`/holds/${id}`);
    const again = await desk.queue(ada, book);
    expect(told(await undoCancel(ada, id))).toBe('409 ALREADY_HELD');
    await ada.delete(`/holds/${again}`);
    await desk.queue(ada, await desk.book({ title: 'Other' }));
    expect(told(await undoCancel(ada, id))).toBe('409 HOLD_LIMIT_REACHED');
    passMinutes(6);
    expect(told(await undoCancel(ada, id))).toBe('409 CANNOT_UNDO tooLate');
  });
});
