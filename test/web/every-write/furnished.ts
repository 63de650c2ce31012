import { expect } from 'vitest';
import { startSmallLibrary } from '../small-library.ts';

const DAY_MINUTES = 24 * 60;

/** A library with something to act on in every list. Each call gives the same rows and ids. */
export async function startFurnishedLibrary() {
  const library = await startSmallLibrary();
  const { admin, ada, minjun, book, member } = library;
  async function ok(request) {
    const { status, body } = await request;
    expect(status, JSON.stringify(body)).toBeLessThan(300);
    return body;
  }
  const post = (path, body) => ok(admin.post(path, body));
  const books = {};
  for (const name of ['late', 'wanted', 'kept', 'lost', 'pulled', 'taken', 'read'])
    books[name] = await book({ title: `The ${name} book`, barcode: name.toUpperCase() });
  await book({ title: 'Matilda', author: 'Roald Dahl', barcode: 'B4' });
  await book({ title: 'Matilda: the musical', author: 'Roald Dahl' });

  await ok(admin.patch('/settings', { lateness: 'suspend' }));
  const suspended = await member({ name: 'Late Reader', card: 'M3', grade: '2', number: 1 });
  await library.lend('M3', 'LATE');
  library.passMinutes(30 * DAY_MINUTES);
  await post('/clock/confirm', { time: library.services.clock() });
  await post('/desk/returns', { barcode: 'LATE' });
  const [blocked, retired] = [await member({ card: 'M4' }), await member({ card: 'M5' })];
  await ok(admin.patch(`/members/${blocked.id}`, { blocked: true }));
  await post('/members/bulk', { steps: [{ who: { ids: [retired.id] }, set: { retired: true } }] });

  for (const barcode of ['B1', 'B3']) await library.lend('M1', barcode);
  for (const barcode of ['WANTED', 'KEPT', 'TAKEN']) await library.lend('M2', barcode);
  for (const { titleId } of [books.wanted, books.kept]) await ok(ada.post('/holds', { titleId }));
  await ok(minjun.post('/holds', { titleId: books.pulled.titleId }));
  await post(`/books/${books.lost.id}/state`, { state: 'lost' });
  library.passMinutes(DAY_MINUTES);
  await post('/desk/returns', { barcode: 'KEPT' });
  await post('/desk/returns', { barcode: 'READ' });
  const anHourAgo = new Date(library.services.clock() - 3_600_000).toISOString();
  await post('/desk/checkouts', { card: 'M2', barcode: 'READ', at: anHourAgo });

  const refusal = { scan: 'checkout', reasons: ['MEMBER_BLOCKED'], card: 'M4', barcode: 'B2' };
  await post('/desk/refusals', { ...refusal, key: 'a-scan' });

  await ok(admin.patch('/settings', { closedDates: ['2027-12-24'], unstaffed: true }));
  await post('/rules', { category: 'Teacher', loanDays: 28 });
  await post('/tokens', { name: 'A script' });
  await post('/invitations', { label: 'A class' });
  await post('/intake', { title: 'A new book' });
  await ok(admin.patch('/notices/wording/overdue/en', { subject: 'Please bring it back' }));
  library.passMinutes(1);
  const [open, finished] = [await post('/stocktakes', {}), await post('/stocktakes', {})];
  await post(`/stocktakes/${finished.id}/finish`, {});

  const statusOf = async ({ id }) => (await admin.get(`/imports/${id}`)).body.status;
  async function upload(kind, text, status) {
    const uploaded = await post(`/imports?kind=${kind}`, text);
    await expect.poll(() => statusOf(uploaded), { interval: 10 }).toBe(status);
    return uploaded;
  }
  const ids = {
    ada: ada.id,
    suspended: suspended.id,
    blocked: blocked.id,
    retired: retired.id,
    open: open.id,
    finished: finished.id,
  };
  return { ...library, ...books, ids, post, upload, statusOf };
}
