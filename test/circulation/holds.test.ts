import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { lines, transferring } from '../support/importing.ts';
import { noon, openDesk } from './desk-setup.ts';

describeEachDatabase('holds', (kind) => {
  /** A book that is out, with two readers waiting for it. */
  async function twoWaiting(options = {}) {
    const desk = await openDesk(kind, options);
    const [[borrower, first, second], book] = [await desk.members(3), await desk.book()];
    await desk.lend(borrower, book);
    const ids = [await desk.queue(first, book), await desk.queue(second, book)];
    const statuses = () => Promise.all(ids.map(async (id) => (await desk.hold(id)).status));
    return { ...desk, borrower, first, second, wanted: book, ids, statuses };
  }

  test('of two that wait, one becomes ready, though the return is scanned twice', async () => {
    const { checkIn, wanted, ids, statuses, statusOf, hold } = await twoWaiting();
    expect((await hold(ids[1])).position).toBe(2);
    const ready = { id: ids[0], status: 'ready', bookId: wanted.id, expiresOn: '2027-03-08' };
    expect((await checkIn(wanted)).body).toMatchObject({
      loan: { bookId: wanted.id },
      hold: ready,
    });
    expect((await checkIn(wanted)).body).toMatchObject({ loan: null, hold: ready });
    expect(await statuses()).toEqual(['ready', 'waiting']);
    expect([await statusOf(wanted), (await hold(ids[1])).position]).toEqual(['on-hold-shelf', 1]);
  });

  test('a ready copy is kept for its member, whose loan fulfils the hold', async () => {
    const { checkIn, wanted, first, second, statuses } = await twoWaiting();
    await checkIn(wanted);
    expect(outcome(await second.post('/loans', { bookId: wanted.id }))).toBe(
      '409 HELD_FOR_ANOTHER',
    );
    expect(outcome(await first.post('/loans', { bookId: wanted.id }))).toBe('201');
    expect(await statuses()).toEqual(['fulfilled', 'waiting']);
    expect((await first.get('/holds')).body.items).toEqual([]);
  });

  test('whoever takes another copy passes the kept one to the next in line', async () => {
    const { checkIn, wanted, first, lend, book, hold, ids } = await twoWaiting();
    await checkIn(wanted);
    await lend(first, await book());
    expect(await hold(ids[1])).toMatchObject({ status: 'ready', bookId: wanted.id });
  });

  test('a copy that an imported loan frees is kept from today, not from the day of that loan', async () => {
    const { checkIn, wanted, first, book, hold, ids, services } = await twoWaiting();
    await checkIn(wanted);
    const row = `${first.card},${(await book()).barcode},2027-01-04`;
    await transferring(services).import('loans', lines('Card,Barcode,Loaned on', row));
    expect((await first.get('/loans')).body.items).toMatchObject([{ dueOn: '2027-01-18' }]);
    expect(await hold(ids[1])).toMatchObject({ status: 'ready', expiresOn: '2027-03-08' });
  });

  test('a hold whose copy staff lend to someone else keeps its place', async () => {
    const { checkIn, wanted, borrower, lend, hold, ids } = await twoWaiting();
    await checkIn(wanted);
    await lend(borrower, wanted, { override: ['HELD_FOR_ANOTHER'] });
    expect(await hold(ids[0])).toMatchObject({ status: 'waiting', position: 1, bookId: null });
  });

  test('an uncollected hold expires after its last day, to the next in line', async () => {
    const { checkIn, wanted, setTime, tasks, statuses, statusOf } = await twoWaiting();
    await checkIn(wanted);
    const seen = [];
    for (const day of ['2027-03-08', '2027-03-09', '2027-03-16', '2027-03-17']) {
      setTime(noon(day));
      await tasks.run('holds');
      seen.push((await statuses()).join());
    }
    expect(seen).toEqual(['ready,waiting', 'expired,ready', 'expired,ready', 'expired,expired']);
    expect(await statusOf(wanted)).toBe('available');
  });

  test('only its member and staff see or cancel a hold, and its copy passes on', async () => {
    const { checkIn, wanted, first, second, ids, statuses } = await twoWaiting();
    await checkIn(wanted);
    expect((await second.get('/holds')).body.items).toMatchObject([{ id: ids[1] }]);
    expect(outcome(await second.get(`/holds/${ids[0]}`))).toBe('404 HOLD_NOT_FOUND');
    expect(outcome(await second.delete(`/holds/${ids[0]}`))).toBe('404 HOLD_NOT_FOUND');
    expect(outcome(await first.delete(`/holds/${ids[0]}`))).toBe('204');
    expect(outcome(await first.delete(`/holds/${ids[0]}`))).toBe('409 HOLD_ENDED');
    expect(await statuses()).toEqual(['cancelled', 'ready']);
  });

  test('erasing a member passes their copy on, and leaves nothing that names them', async () => {
    const { checkIn, checkOut, wanted, first, admin, ids, hold, rows } = await twoWaiting();
    await checkIn(wanted, {}, { key: 'return' });
    expect((await checkOut(first, wanted, { at: noon('2027-02-01') })).status).toBe(202);
    expect(outcome(await admin.delete(`/members/${first.id}`))).toBe('204');
    expect(await hold(ids[1])).toMatchObject({ status: 'ready', bookId: wanted.id });
    expect(await rows('select id from holds union select id from scan_reviews')).toEqual([
      { id: ids[1] },
    ]);
    expect((await checkIn(wanted, {}, { key: 'return' })).status).toBe(410);
  });

  test('merged titles have one queue, in which a member stands once', async () => {
    const { admin, book, wanted, first, member, queue, checkIn } = await twoWaiting();
    const [twin, third] = [await book({ title: 'Human acts : a novel' }), await member()];
    await queue(first, twin);
    await queue(third, twin);
    await checkIn(twin);
    await admin.post(`/titles/${wanted.titleId}/merge`, { titleIds: [twin.titleId] });
    const { titleId } = wanted;
    expect((await admin.get('/holds')).body.items).toMatchObject([
      { titleId, position: 1 },
      { titleId, memberId: first.id, bookId: twin.id },
      { titleId, memberId: third.id, position: 2 },
    ]);
    expect((await admin.get('/holds?status=cancelled')).body.items).toMatchObject([
      { memberId: first.id },
    ]);
  });

  test('a blocked member is passed over, and keeps their place', async () => {
    const { checkIn, wanted, first, execute, statuses } = await twoWaiting();
    await execute(`update members set blocked_at = created_at where id = ${first.id}`);
    await checkIn(wanted);
    expect(await statuses()).toEqual(['waiting', 'ready']);
  });

  test('a hold that is placed twice is one hold, and pointless ones are refused', async () => {
    const desk = await twoWaiting({ rule: { maxHolds: 1 } });
    await desk.addRule({ type: 'Reference', referenceOnly: true });
    const { first, borrower, wanted, ids } = desk;
    const place = (member, { titleId }) => member.post('/holds', { titleId });
    expect((await place(first, wanted)).body).toMatchObject({
      code: 'ALREADY_HELD',
      holdId: ids[0],
    });
    expect(outcome(await place(borrower, wanted))).toBe('409 ALREADY_BORROWED');
    expect(outcome(await place(first, await desk.book({ title: 'Emma' })))).toBe(
      '409 HOLD_LIMIT_REACHED',
    );
    const atlas = await desk.book({ title: 'Atlas', type: 'Reference' });
    expect(outcome(await place(borrower, atlas))).toBe('409 NOT_HOLDABLE');
    expect(outcome(await place(borrower, { titleId: 999 }))).toBe('404 TITLE_NOT_FOUND');
    expect(await desk.rows('select id from holds order by id')).toEqual(ids.map((id) => ({ id })));
  });

  test('the pull list has one hold for each copy on the shelves, until it is set aside', async () => {
    const { admin, book, ids, wanted, first } = await twoWaiting();
    const pulls = async () => (await admin.get('/holds/pull-list?limit=1')).body.items;
    expect(await pulls()).toEqual([]);
    const copy = await book({ callNumber: '813.7' });
    expect((await admin.get('/holds/pull-list')).body.items).toMatchObject([
      { id: ids[0], memberId: first.id, bookId: copy.id, callNumber: '813.7' },
    ]);
    const setAside = (id, { id: bookId }) => admin.post(`/holds/${id}/ready`, { bookId });
    expect(outcome(await setAside(ids[0], wanted))).toBe('409 LOAN_CONFLICT');
    expect((await setAside(ids[0], await book({ title: 'Emma' }))).body.field).toBe('bookId');
    expect((await setAside(ids[0], copy)).body).toMatchObject({ status: 'ready', bookId: copy.id });
    expect(outcome(await setAside(ids[1], copy))).toBe('409 HELD_FOR_ANOTHER');
    expect(await pulls()).toEqual([]);
  });
});
