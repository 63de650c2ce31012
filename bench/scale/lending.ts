import { anyOf, freeBook, PASSWORD, type Size } from './library.ts';
import type { Stopwatch } from './stopwatch.ts';

/** Everything that can happen to a loan, by a reader, at the desk and at a kiosk. */
export async function timeLending(admin: Stopwatch, size: Size, round: number) {
  const bookId = freeBook(size, round);
  const memberId = anyOf(size.members, round);
  const scan = { card: `C${memberId}`, barcode: `B${bookId}` };

  const key = `borrow-${round}`;
  const { id } = await admin.call('POST /loans', { key }, { bookId });
  await admin.call('GET /requests/{key}', { key });
  const { titleId } = await admin.call('GET /loans/{id}', { id });
  const note = await admin.call('POST /loans/{id}/notes', { id }, { text: 'A sample note' });
  await admin.call('GET /loans/{id}/notes', { id });
  await admin.call('GET /loans/{id}/notes/{noteId}', { id, noteId: note.id });
  await admin.call('POST /loans/{id}/renew', { id });
  await admin.call('POST /loans/{id}/return', { id });

  const lent = await admin.call('POST /desk/checkouts', {}, scan);
  await admin.call('POST /desk/renewals', {}, scan);
  await admin.call('POST /desk/returns', {}, scan);
  await admin.call('POST /desk/undo', {}, { loanId: lent.id, scan: 'return' });
  await admin.call('POST /loans/due-dates', {}, { memberId, dueOn: '2100-01-04', preview: true });
  const late = { ...scan, at: '2020-01-01T00:00:00Z' };
  const review = async () => ({
    id: (await admin.call('POST /desk/returns?late', {}, late)).reviewId,
  });
  await admin.call('DELETE /desk/reviews/{id}', await review());
  await admin.call('POST /desk/reviews/{id}/apply', await review());

  const favourite = { ...scan, barcode: 'B1' };
  for (const route of ['POST /desk/checkouts', 'POST /desk/returns']) {
    await admin.call(`${route}?most-borrowed`, {}, { ...favourite, at: new Date().toISOString() });
  }

  const hold = await admin.call('POST /holds', {}, { titleId, memberId });
  await admin.call('POST /holds/{id}/ready', hold, { bookId });
  await admin.call('GET /holds/{id}', hold);
  await admin.call('DELETE /holds/{id}', hold);
  await admin.call('POST /books/{id}/state', { id: bookId }, { state: 'lost' });
  await admin.call('POST /books/states', {}, { bookIds: [bookId], state: 'circulating' });
  await admin.call('DELETE /members/{id}/suspension', { id: memberId });

  const kiosk = await admin.visitor();
  await kiosk.call('POST /login', {}, { username: 'ADMIN', password: PASSWORD });
  await kiosk.call('POST /kiosk/session');
  await kiosk.call('GET /kiosk/scans?code={card}', scan);
  await admin.call('POST /members/{id}/pin', { id: memberId }, { pin: '2468' });
  await kiosk.call('POST /kiosk/cards', {}, { ...scan, pin: '2468' });
  await admin.call('POST /members/{id}/pin', { id: memberId }, { pin: null });
  const atKiosk = await kiosk.call('POST /kiosk/checkouts', {}, { ...scan, again: true });
  await kiosk.call('POST /kiosk/renewals', {}, scan);
  await kiosk.call('POST /kiosk/returns', {}, { ...scan, loanId: atKiosk.id });
  await kiosk.call('POST /logout');
}
