import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startMailingLibrary } from '../support/smtp-server.ts';
import { noon, openDesk } from './desk-setup.ts';

describeEachDatabase('the time to collect a hold', (kind) => {
  async function readyHold() {
    const desk = await openDesk(kind);
    const [reader, book] = [await desk.member(), await desk.book()];
    const id = await desk.queue(reader, book);
    await desk.checkIn(book);
    async function sweepOn(day) {
      desk.setTime(noon(day));
      await desk.tasks.run('holds');
      const [{ status, expires_on }] = await desk.rows('select status, expires_on from holds');
      return `${status} ${expires_on}`;
    }
    return { desk, reader, id, sweepOn };
  }

  test('starts again when the library reopens after a closure that was added later', async () => {
    const { desk, id, sweepOn } = await readyHold();
    await desk.admin.patch('/settings', { closedDates: ['2027-03-05/2027-03-20'] });
    expect((await desk.hold(id)).expiresOn).toBe('2027-03-28');
    expect(await sweepOn('2027-03-10')).toBe('ready 2027-03-28');
    expect(await sweepOn('2027-03-28')).toBe('ready 2027-03-28');
    expect(await sweepOn('2027-03-29')).toBe('expired 2027-03-28');
  });

  test('does not end on a closed day that the change of the calendar missed', async () => {
    const { desk, sweepOn } = await readyHold();
    await desk.admin.patch('/settings', { closedDates: ['2027-03-05/2027-03-20'] });
    await desk.database.transaction((tx) =>
      tx.updateTable('holds').set({ expires_on: '2027-03-08' }).execute(),
    );
    expect(await sweepOn('2027-03-09')).toBe('ready 2027-03-28');
  });

  test('is extended by staff, by a period or to an open day, and never shortened', async () => {
    const { desk, reader, id } = await readyHold();
    const extend = (body = {}, by = desk.admin) => by.post(`/holds/${id}/extend`, body);
    await desk.admin.patch('/settings', { closedDates: ['2027-03-20'] });
    expect(outcome(await extend({}, reader))).toBe('403 FORBIDDEN');
    expect((await extend()).body.expiresOn).toBe('2027-03-15');
    expect((await extend({ expiresOn: '2027-03-20' })).body.expiresOn).toBe('2027-03-21');
    expect((await extend({ expiresOn: '2027-03-10' })).body.rule).toBe('shortensHold');
    await reader.delete(`/holds/${id}`);
    expect(outcome(await extend())).toBe('409 HOLD_NOT_READY');
  });

  test('is mailed again when it changes', async () => {
    const library = await startMailingLibrary(kind, { unstaffed: true });
    const reader = await library.member({ email: 'ada@home.example' });
    await reader.post('/holds', { titleId: (await library.book()).titleId });
    const saying = (words) => [{ text: expect.stringContaining(words) }];
    expect(await library.post()).toMatchObject(saying('collect by March 8, 2027'));
    await library.admin.patch('/settings', { closedDates: ['2027-03-05/2027-03-20'] });
    expect(await library.post()).toMatchObject(saying('collect by March 28, 2027'));
  });
});
