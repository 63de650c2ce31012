import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { lines, transferring } from '../support/importing.ts';
import { noon, openDesk } from './desk-setup.ts';

describeEachDatabase('undoing a scan', (kind) => {
  const undo = (caller, scan, { id }) => caller.post('/desk/undo', { scan, loanId: id });

  test('an undone checkout leaves no loan, and its hold is ready again', async () => {
    const desk = await openDesk(kind);
    const [reader, book] = [await desk.member(), await desk.book()];
    const holdId = await desk.queue(reader, book);
    const { hold } = (await desk.checkIn(book)).body;
    const loan = await desk.lend(reader, book);
    await reader.post(`/loans/${loan.id}/notes`, { text: 'A note' });

    expect((await undo(desk.admin, 'checkout', loan)).body).toEqual({ loan: null });
    expect(await desk.rows('select id from loans')).toEqual([]);
    expect(await desk.hold(holdId)).toEqual(hold);
    expect((await desk.admin.get('/audit?action=undo')).body.items).toMatchObject([
      { loanId: loan.id, memberId: reader.id, details: { scan: 'checkout' } },
    ]);
  });

  test('an undone checkout reopens no hold of a member who waits already, or has left', async () => {
    const desk = await openDesk(kind);
    const [waiting, leaving] = await desk.members(2);
    const [kept, [a, b]] = [await desk.book({ title: 'Emma' }), await desk.books(2)];
    const holdId = await desk.queue(waiting, kept);
    for (const member of [waiting, leaving]) await desk.queue(member, a);
    const loans = [await desk.lend(waiting, a), await desk.lend(leaving, b)];
    await desk.admin.post(`/titles/${kept.titleId}/merge`, { titleIds: [a.titleId] });
    await desk.execute(`update members set retired_at = created_at where id = ${leaving.id}`);

    for (const loan of loans) expect(outcome(await undo(desk.admin, 'checkout', loan))).toBe('200');
    expect((await desk.admin.get('/holds')).body.items).toMatchObject([{ id: holdId }]);
  });

  test('an undone take-over gives the book back to its borrower', async () => {
    const desk = await openDesk(kind);
    const [[first, second], book] = [await desk.members(2), await desk.book()];
    const loan = await desk.lend(first, book);
    const mistake = await desk.lend(second, book, { override: true });
    expect(outcome(await undo(desk.admin, 'return', loan))).toBe('409 CANNOT_UNDO');
    expect((await undo(desk.admin, 'checkout', mistake)).body).toEqual({ loan });
  });

  test('an undone return takes back its suspension and its hold, and restores its renewals', async () => {
    const desk = await openDesk(kind, { settings: { lateness: 'suspend' } });
    const [[reader, waiting], book] = [await desk.members(2), await desk.book()];
    const { id } = await desk.lend(reader, book);
    desk.setTime(noon('2027-03-20'));
    const loan = (await desk.admin.post(`/loans/${id}/renew`, { override: true })).body;
    const holdId = await desk.queue(waiting, book);
    expect((await desk.checkIn(book, { at: noon('2027-03-19') })).body.loan.suspendedUntil).toBe(
      '2027-03-23',
    );

    expect((await undo(desk.admin, 'return', loan)).body).toEqual({ loan });
    expect(await desk.hold(holdId)).toMatchObject({ status: 'waiting', position: 1 });
    expect((await undo(desk.admin, 'renewal', loan)).body.loan).toMatchObject({
      dueOn: '2027-03-15',
      renewals: 0,
    });
    expect(outcome(await undo(desk.admin, 'renewal', loan))).toBe('409 CANNOT_UNDO');
  });

  test('a helper undoes only what has just happened', async () => {
    const desk = await openDesk(kind);
    const [helper, [a, b]] = [await desk.member({ role: 'helper' }), await desk.books(2)];
    const loans = [await desk.lend(helper, a), await desk.lend(helper, b)];
    desk.setTime('2027-03-01T09:15:00Z');
    expect(outcome(await undo(helper, 'checkout', loans[0]))).toBe('200');
    desk.setTime('2027-03-01T09:16:00Z');
    expect(outcome(await undo(helper, 'checkout', loans[1]))).toBe('409 CANNOT_UNDO');
  });

  test('history that is imported later does not pass for the latest loan', async () => {
    const desk = await openDesk(kind);
    const [reader, book] = [await desk.member(), await desk.book()];
    const loan = await desk.lend(reader, book);
    const past = `${reader.card},${book.barcode},2020-01-01,2020-01-02`;
    await transferring(desk.services).import(
      'loans',
      lines('Card,Barcode,Loaned on,Returned on', past),
    );
    const [imported] = await desk.rows('select id from loans where returned_at is not null');
    expect(outcome(await undo(desk.admin, 'return', imported))).toBe('409 CANNOT_UNDO');
    expect(outcome(await undo(desk.admin, 'checkout', loan))).toBe('200');
    expect(await desk.rows('select id from loans')).toEqual([imported]);
  });
});
