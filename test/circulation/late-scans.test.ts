import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { lines, transferring } from '../support/importing.ts';
import { noon, openDesk } from './desk-setup.ts';

const at = (time) => `2027-03-02T${time}:00.000Z`;

describeEachDatabase('scans that name their time', (kind) => {
  test('an offline return older than a new loan leaves that loan, and waits for staff', async () => {
    const desk = await openDesk(kind);
    const [[first, second], book] = [await desk.members(2), await desk.book()];
    await desk.lend(first, book);
    desk.setTime(at('11:00'));
    const loan = await desk.lend(second, book, { override: true });
    desk.setTime(at('12:00'));
    const upload = () => desk.checkIn(book, { at: at('10:00') }, { key: 'scan' });
    const [{ status, body }, repeat] = [await upload(), await upload()];

    expect([status, repeat.body]).toEqual([202, body]);
    expect(await desk.loan(loan.id)).toEqual(loan);
    expect((await desk.admin.get('/desk/reviews')).body.items).toMatchObject([
      {
        id: body.reviewId,
        scan: 'return',
        bookId: book.id,
        scannedAt: at('10:00'),
        receivedAt: at('12:00'),
      },
    ]);
    expect(outcome(await desk.admin.delete(`/desk/reviews/${body.reviewId}`))).toBe('204');
    expect(await desk.rows('select id from scan_reviews')).toEqual([]);
  });

  test('an offline checkout older than a return scan lends nothing until staff apply it', async () => {
    const desk = await openDesk(kind);
    const [reader, book] = [await desk.member(), await desk.book()];
    desk.setTime(at('11:00'));
    expect((await desk.checkIn(book)).body).toEqual({ loan: null, hold: null });
    const { reviewId } = (await desk.checkOut(reader, book, { at: at('10:00'), override: true }))
      .body;
    expect(await desk.statusOf(book)).toBe('available');

    const apply = () => desk.admin.post(`/desk/reviews/${reviewId}/apply`);
    expect([outcome(await apply()), outcome(await apply())]).toEqual(['204', '404 NOT_FOUND']);
    expect((await reader.get('/loans')).body.items).toMatchObject([
      { bookId: book.id, loanedAt: at('11:00') },
    ]);
  });

  test('scans from a clock that is an hour fast keep their true order', async () => {
    const desk = await openDesk(kind);
    const [reader, [early, late]] = [await desk.member(), await desk.books(2)];
    desk.setTime(at('10:30'));
    await desk.lend(reader, early);
    await desk.lend(reader, late);
    desk.setTime(at('12:00'));
    const upload = (book, time, clock) =>
      desk.checkIn(book, { at: at(time) }, { key: time, headers: { 'client-time': at(clock) } });

    expect((await upload(early, '11:00', '13:00')).status).toBe(202);
    expect((await upload(late, '12:00', '13:00')).body.loan.returnedAt).toBe(at('11:00'));
    expect((await upload(late, '12:00', '13:05')).headers['idempotent-replayed']).toBe('true');
  });

  test('a slow request does not put quick scans from one desk out of order', async () => {
    const desk = await openDesk(kind);
    const [reader, book] = [await desk.member(), await desk.book()];
    const scannedAt = (time, sent) => [
      { at: `2027-03-01T${time}Z` },
      { headers: { 'client-time': `2027-03-01T${sent}Z` } },
    ];
    await desk.checkOut(reader, book, ...scannedAt('08:00:00.000', '08:59:59.100'));
    const { body } = await desk.checkIn(book, ...scannedAt('08:00:00.500', '09:00:00.000'));
    expect(body.loan.returnedAt).toBe(body.loan.loanedAt);
  });

  test('a time is capped at now, and dates the loan and its due day', async () => {
    const desk = await openDesk(kind);
    const [reader, [a, b]] = [await desk.member(), await desk.books(2)];
    expect((await desk.lend(reader, a, { at: noon('2030-01-01') })).loanedAt).toBe(
      '2027-03-01T09:00:00.000Z',
    );
    expect((await desk.lend(reader, b, { at: noon('2027-02-26') })).dueOn).toBe('2027-03-12');
    for (const time of ['0001-01-01T00:00:00Z', '2027-02-01T23:59:60Z', 'yesterday']) {
      expect((await desk.checkIn(a, { at: time })).body.field).toBe('at');
    }
    const headers = { 'client-time': '2027-03-01 09:00' };
    expect((await desk.checkIn(a, { at: at('09:00') }, { headers })).body.field).toBe(
      'Client-Time',
    );
  });

  test('history that is imported later does not let an old return end a newer loan', async () => {
    const desk = await openDesk(kind);
    const [reader, book] = [await desk.member(), await desk.book()];
    desk.setTime(at('11:00'));
    const loan = await desk.lend(reader, book);
    const past = `${reader.card},${book.barcode},2020-01-01,2020-01-02`;
    await transferring(desk.services).import(
      'loans',
      lines('Card,Barcode,Loaned on,Returned on', past),
    );
    expect(outcome(await desk.checkIn(book, { at: at('10:00') }))).toBe('202');
    expect(await desk.loan(loan.id)).toEqual(loan);
  });
});
