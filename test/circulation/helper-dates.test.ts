import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { noon, openDesk } from './desk-setup.ts';

describeEachDatabase("a helper's dates", (kind) => {
  async function open({ settings = {}, rule = {} } = {}) {
    const desk = await openDesk(kind, { settings: { lateness: 'suspend', ...settings }, rule });
    const [helper, reader] = [await desk.member({ role: 'helper' }), await desk.member()];
    const book = await desk.book();
    const { barcode } = book;
    const items = async (path) => (await desk.admin.get(path)).body.items;
    return {
      ...desk,
      helper,
      reader,
      book,
      items,
      scan: (what, body = {}, options = {}) =>
        helper.post(`/desk/${what}`, { barcode, ...body }, options),
      reasons: async () => (await items('/desk/reviews')).map(({ reason }) => reason),
    };
  }

  test('an old checkout waits for staff, however it is dated, and is logged', async () => {
    const { scan, reader, reasons, rows, items, helper } = await open();
    const { card } = reader;
    expect((await scan('checkouts', { card, at: noon('2020-01-01') })).status).toBe(202);
    const headers = { 'client-time': noon('2034-01-01') };
    const shifted = await scan('checkouts', { card, at: noon('2027-03-01') }, { headers });
    expect(shifted.status).toBe(202);
    expect(await reasons()).toEqual(['tooOld', 'tooOld']);
    expect(await rows('select id from loans')).toEqual([]);
    const held = { actorId: helper.id };
    expect(await items('/audit?action=backdate-held')).toMatchObject([held, held]);
  });

  test('a long weekend offline is recorded and logged, and suspends nobody', async () => {
    const { scan, reader, items } = await open({ rule: { loanDays: 1 } });
    const { card } = reader;
    expect((await scan('checkouts', { card, at: noon('2027-02-25') })).status).toBe(201);
    const { loan } = (await scan('returns', { at: '2027-03-01T08:59:58Z' })).body;
    expect(loan).toMatchObject({ loanedAt: noon('2027-02-25'), suspendedUntil: null });
    expect(await items('/audit?action=backdate')).toMatchObject([
      { loanId: loan.id, details: { scan: 'checkout', at: noon('2027-02-25') } },
    ]);
  });

  test('the book drop reaches back over a closure, and no further', async () => {
    const desk = await open({ settings: { closedDates: ['2027-03-11/2027-03-31'] } });
    await desk.lend(desk.reader, desk.book);
    desk.setTime(noon('2027-04-01'));
    expect((await desk.scan('returns', { returnedOn: '2027-03-09' })).status).toBe(202);
    expect((await desk.scan('returns', { returnedOn: '2027-03-10' })).status).toBe(200);
  });

  test('no way of backdating or undoing clears their own lateness', async () => {
    const desk = await open();
    const { scan, helper, reader, admin, items } = desk;
    const { id } = await desk.lend(helper, desk.book);
    desk.setTime(noon('2027-03-18'));
    const at = noon('2027-03-15');
    const takeOver = { card: reader.card, override: ['LOAN_CONFLICT'], at };
    await scan('returns', { at });
    await scan('returns', { returnedOn: '2027-03-15' });
    await scan('checkouts', takeOver);
    expect(await desk.reasons()).toEqual(['ownLoan', 'ownLoan', 'ownLoan']);
    expect((await desk.loan(id)).returnedAt).toBeNull();

    await scan('refusals', { key: 'k', scan: 'return', reasons: ['BOOK_NOT_FOUND'], at });
    for (const list of ['/desk/reviews', '/desk/refusals']) {
      const [waiting] = await items(list);
      expect(outcome(await admin.post(`${list}/${waiting.id}/apply`, {}))).toBe('204');
      expect((await desk.loan(id)).suspendedUntil).toBe('2027-03-21');
      const undo = { loanId: id, scan: 'return' };
      expect((await helper.post('/desk/undo', undo)).body.reason).toBe('lateLoan');
      expect(outcome(await admin.post('/desk/undo', undo))).toBe('200');
    }
  });

  test("a take-over that must wait leaves the other reader's loan open", async () => {
    const desk = await open();
    const { id } = await desk.lend(desk.reader, desk.book);
    desk.setTime(noon('2027-03-03'));
    const own = { card: desk.helper.card, override: ['LOAN_CONFLICT'], at: noon('2027-03-02') };
    expect((await desk.scan('checkouts', own)).status).toBe(202);
    expect((await desk.loan(id)).returnedAt).toBeNull();
  });

  test('staff are not asked to undo their own loan for them', async () => {
    const desk = await open();
    const undo = { loanId: (await desk.lend(desk.helper, desk.book)).id, scan: 'checkout' };
    await desk.scan('refusals', { key: 'k', scan: 'undo', reasons: ['CANNOT_UNDO'], undo });
    expect(await desk.items('/desk/refusals')).toMatchObject([{ scan: 'undo', undo: null }]);
  });

  test('what staff forgave is not brought back', async () => {
    const desk = await open();
    const { helper, admin, reader } = desk;
    const { id: loanId } = await desk.lend(reader, desk.book);
    const undo = async (scan) => (await helper.post('/desk/undo', { loanId, scan })).body.reason;
    desk.setTime(noon('2027-03-18'));
    await desk.checkIn(desk.book);
    await admin.send('DELETE', `/members/${reader.id}/suspension`);
    expect(await undo('return')).toBe('lateLoan');

    await admin.post('/desk/undo', { loanId, scan: 'return' });
    await admin.post(`/loans/${loanId}/renew`, { override: true });
    expect(await undo('renewal')).toBe('lateLoan');
    await desk.scan('returns', { returnedOn: '2027-03-17' });
    expect(await desk.reasons()).toEqual(['voidsRenewal']);
  });
});
