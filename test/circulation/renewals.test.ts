import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { noon, openDesk } from './desk-setup.ts';

describeEachDatabase('renewals', (kind) => {
  test('run on from the due day, once for each key, as often as the rule allows', async () => {
    const desk = await openDesk(kind);
    const reader = await desk.member();
    const { id } = await desk.lend(reader, await desk.book());
    const renew = (key) => reader.post(`/loans/${id}/renew`, undefined, { key });
    expect((await renew('a')).body).toMatchObject({ dueOn: '2027-03-29', renewals: 1 });
    expect((await renew('a')).body).toMatchObject({ dueOn: '2027-03-29', renewals: 1 });
    expect((await renew('b')).body).toMatchObject({ dueOn: '2027-04-12', renewals: 2 });
    expect(outcome(await renew('c'))).toBe('409 RENEWAL_LIMIT_REACHED');
    expect(outcome(await reader.post(`/loans/${id}/renew`, { override: true }))).toBe(
      '403 FORBIDDEN',
    );
    expect((await desk.admin.post(`/loans/${id}/renew`, { override: true })).body).toMatchObject({
      renewals: 3,
      overrides: ['RENEWAL_LIMIT_REACHED'],
    });
  });

  test('are refused while someone waits, for a stranger, and after the return', async () => {
    const desk = await openDesk(kind);
    const [[reader, other], book] = [await desk.members(2), await desk.book()];
    const { id, dueOn } = await desk.lend(reader, book);
    await desk.queue(other, book);
    expect(outcome(await reader.post(`/loans/${id}/renew`))).toBe('409 WANTED_BY_ANOTHER');
    expect(outcome(await other.post(`/loans/${id}/renew`))).toBe('404 LOAN_NOT_FOUND');
    await desk.checkIn(book);
    expect(outcome(await reader.post(`/loans/${id}/renew`))).toBe('409 ALREADY_RETURNED');
    expect(await desk.loan(id)).toMatchObject({ dueOn, renewals: 0 });
  });

  test('with no limit, still stop before the due day outgrows its four digits', async () => {
    const desk = await openDesk(kind, { rule: { maxRenewals: null } });
    const { id } = await desk.lend(await desk.member(), await desk.book(), { dueOn: '2999-12-25' });
    const renew = () => desk.admin.post(`/loans/${id}/renew`, { override: true });
    expect((await renew()).body.dueOn).toBe('3000-01-08');
    expect((await renew()).body).toMatchObject({ code: 'RENEWAL_LIMIT_REACHED' });
    expect(await desk.loan(id)).toMatchObject({ dueOn: '3000-01-08', renewals: 1 });
  });

  test('stop at the end of term, unless staff override that', async () => {
    const desk = await openDesk(kind, { rule: { termEndsOn: '2027-03-20' } });
    const book = await desk.book();
    await desk.lend(await desk.member(), book);
    desk.setTime(noon('2027-03-14'));
    const renew = (more) => desk.admin.post('/desk/renewals', { barcode: book.barcode, ...more });
    expect((await renew()).body.dueOn).toBe('2027-03-20');
    expect(outcome(await renew())).toBe('409 TERM_ENDS');
    expect((await renew({ override: ['TERM_ENDS'] })).body.dueOn).toBe('2027-04-03');
    await desk.checkIn(book);
    expect(outcome(await renew())).toBe('409 BOOK_NOT_ON_LOAN');
  });
});
