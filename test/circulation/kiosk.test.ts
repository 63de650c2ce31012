import { expect, test } from 'vitest';
import { tablesWith } from '../members/setup.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { noon, openDesk } from './desk-setup.ts';

describeEachDatabase('a kiosk', (kind) => {
  async function openKiosk() {
    const desk = await openDesk(kind, { settings: { selfService: false } });
    const password = 'a long test password';
    const librarian = await desk.member({ role: 'librarian', password });
    const kiosk = desk.visitor();
    await kiosk.signIn(librarian.card, password);
    const staffCookie = kiosk.headers.cookie;
    kiosk.headers['x-csrf-token'] = (await kiosk.post('/kiosk/session')).body.csrfToken;
    return { ...desk, kiosk, staffCookie, librarian };
  }

  test('lends, renews and takes back, without telling who has or wants a book', async () => {
    const desk = await openKiosk();
    const { kiosk } = desk;
    const [[reader, other], book] = [await desk.members(2), await desk.book()];
    const scan = { card: reader.card, barcode: book.barcode };
    const { status, body } = await kiosk.post('/kiosk/checkouts', scan);
    expect([status, body]).toEqual([
      201,
      { id: body.id, title: 'Human Acts', dueOn: '2027-03-15' },
    ]);
    expect(await desk.rows('select channel, actor_id from loans')).toEqual([
      { channel: 'kiosk', actor_id: desk.librarian.id },
    ]);
    expect((await desk.loan(body.id)).memberId).toBe(reader.id);
    expect((await kiosk.get(`/kiosk/scans?code=${reader.card}`)).body).toEqual({
      kind: 'card',
      member: { name: reader.name, loans: 1, overdue: 0, holdsReady: 0 },
      book: null,
    });
    for (const path of ['/kiosk/checkouts', '/kiosk/renewals']) {
      const refused = await kiosk.post(path, { ...scan, card: other.card, override: true });
      expect([outcome(refused), refused.text.includes(reader.name)]).toEqual([
        '409 LOAN_CONFLICT',
        false,
      ]);
    }
    expect((await kiosk.post('/kiosk/renewals', scan)).body.dueOn).toBe('2027-03-29');
    await desk.queue(other, book);
    desk.setTime(noon('2027-03-02'));
    const returned = await kiosk.post('/kiosk/returns', { barcode: book.barcode });
    expect(returned.body).toEqual({ title: 'Human Acts', daysOverdue: 0, isWanted: true });
  });

  test('a repeated scan neither reverses nor repeats what was done a moment ago', async () => {
    const desk = await openKiosk();
    const [[reader, other], { barcode }] = [await desk.members(2), await desk.book()];
    const send = (step, more = {}) => desk.kiosk.post(`/kiosk/${step}`, { barcode, ...more });
    const { card } = reader;
    const { id } = (await send('checkouts', { card })).body;
    expect((await send('returns')).body).toMatchObject({ code: 'JUST_BORROWED', loanId: id });

    desk.setTime(noon('2027-03-02'));
    const renewals = await Promise.all([send('renewals', { card }), send('renewals', { card })]);
    expect(renewals.map(({ body }) => body.dueOn)).toEqual(['2027-03-29', '2027-03-29']);
    expect(outcome(await send('returns'))).toBe('409 JUST_BORROWED');
    expect(await desk.loan(id)).toMatchObject({ renewals: 1, returnedAt: null });

    expect(outcome(await send('returns', { loanId: id }))).toBe('200');
    expect(outcome(await send('checkouts', { card }))).toBe('409 JUST_RETURNED');
    expect(outcome(await send('checkouts', { card: other.card }))).toBe('201');
    expect(outcome(await send('returns', { loanId: id }))).toBe('409 ALREADY_RETURNED');
    desk.setTime(noon('2027-03-03'));
    expect(outcome(await send('returns'))).toBe('200');
    expect(outcome(await send('checkouts', { card: other.card, again: true }))).toBe('201');
  });

  test("an ISBN lends one copy however often it is scanned, and ends only its card's loan", async () => {
    const desk = await openKiosk();
    const barcode = '9780306406157';
    const [[reader, other], { titleId }] = [
      await desk.members(2),
      await desk.book({ isbn: barcode }),
    ];
    await desk.admin.post('/books', { titleId });
    const send = (step, card) => desk.kiosk.post(`/kiosk/${step}`, { barcode, card });
    const { id } = (await send('checkouts', reader.card)).body;
    expect((await send('checkouts', reader.card)).body).toMatchObject({ isOwn: true, loanId: id });
    desk.setTime(noon('2027-03-02'));
    expect(outcome(await send('returns'))).toBe('409 CARD_NEEDED');
    await send('returns', other.card);
    expect(await desk.rows('select loan_id from active_loans')).toEqual([{ loan_id: id }]);
    await send('returns', reader.card);
    expect(await desk.rows('select loan_id from active_loans')).toEqual([]);
  });

  test('a class may mistype, but guessing stops on every route and server', async () => {
    const desk = await openKiosk();
    const { kiosk } = desk;
    const [[early, late], { barcode }] = [await desk.members(2), await desk.book()];
    const twin = kiosk.at(await desk.secondServer());
    const routes = [
      (card) => kiosk.get(`/kiosk/scans?code=${card}`),
      ...['cards', 'checkouts', 'renewals', 'returns'].map(
        (step) => (card) => twin.post(`/kiosk/${step}`, { card, barcode }),
      ),
    ];
    const [look] = routes;
    const statuses = new Set();
    for (let n = 0; n < 119; n++) statuses.add((await routes[n % 5](`X${n}`)).status);
    expect([...statuses]).toEqual([200, 404]);
    expect((await look(early.card)).body.kind).toBe('card');
    await look('X119');
    for (const send of routes) {
      expect([(await send('Y')).status, (await send(late.card)).status]).toEqual([429, 429]);
    }
    expect([(await look(early.card)).status, (await look(barcode)).status]).toEqual([200, 200]);
    desk.setTime('2027-03-01T09:15:00Z');
    expect((await look(late.card)).body.kind).toBe('card');
  });

  test('does not give away who has a book, or how late it is', async () => {
    const desk = await openKiosk();
    const [[reader, ...others], book] = [await desk.members(6), await desk.book()];
    const { barcode } = book;
    expect((await desk.lend(reader, book, { at: noon('2027-02-01') })).daysOverdue).toBe(14);
    const send = (step, { card }) => desk.kiosk.post(`/kiosk/${step}`, { card, barcode });
    for (const other of others)
      expect(outcome(await send('renewals', other))).toBe('409 LOAN_CONFLICT');
    for (const step of ['checkouts', 'renewals'])
      expect((await send(step, reader)).status).toBe(429);
    const returned = await desk.kiosk.post('/kiosk/returns', { barcode }, { key: 'k' });
    expect(returned.body).toMatchObject({ title: 'Human Acts', daysOverdue: 0 });
    expect((await desk.kiosk.get('/requests/k')).status).toBe(403);
  });

  test('knows no staff card', async () => {
    const { kiosk, admin, librarian, book } = await openKiosk();
    const { barcode } = await book();
    for (const { card } of [admin, librarian]) {
      const { body } = await kiosk.get(`/kiosk/scans?code=${card}`);
      expect(body).toEqual({ kind: 'unknown', member: null, book: null });
      const lent = await kiosk.post('/kiosk/checkouts', { card, barcode });
      expect(outcome(lent)).toBe('404 MEMBER_NOT_FOUND');
    }
  });

  test('asks for a PIN, allows five tries, and stores it nowhere', async () => {
    const desk = await openKiosk();
    const { kiosk, admin } = desk;
    const [[reader, other], { barcode }] = [await desk.members(2), await desk.book()];
    const [{ card }, pin, path] = [reader, '73915528', `/members/${reader.id}/pin`];
    expect(outcome(await other.post(path, { pin }))).toBe('403 FORBIDDEN');
    expect(outcome(await reader.post(path, { pin }, { key: 'k' }))).toBe('204');
    const { body } = await kiosk.get(`/kiosk/scans?code=${card}`);
    expect(body).toEqual({ kind: 'card', member: null, needsPin: true, book: null });
    const send = async (step, more = {}) =>
      outcome(await kiosk.post(`/kiosk/${step}`, { card, barcode, ...more }, { key: step }));
    for (const step of ['cards', 'checkouts', 'renewals', 'returns'])
      expect(await send(step)).toBe('403 PIN_NEEDED');
    expect([await send('checkouts', { pin }), await send('checkouts', { pin })]).toEqual([
      '201',
      '201',
    ]);

    const tries = await Promise.all(
      Array.from({ length: 8 }, (_, n) => send('cards', { pin: `100${n}` })),
    );
    expect(tries.filter((answer) => answer === '403 PIN_WRONG')).toHaveLength(5);
    expect(await send('renewals', { pin })).toBe('429 TOO_MANY_ATTEMPTS');
    await admin.post(path, { pin });
    expect(await send('cards', { pin })).toBe('200');
    expect(await tablesWith(desk, pin)).toEqual([]);
    expect(JSON.stringify(desk.logged)).not.toContain(pin);

    await admin.patch('/settings', { kioskNeedsPin: true });
    expect(await send('cards', { card: other.card, pin })).toBe('403 PIN_NEEDED');
  });

  test('ends the staff session, and reaches no route that needs a member', async () => {
    const { kiosk, staffCookie, visitor } = await openKiosk();
    expect((await visitor().get('/loans', { headers: { cookie: staffCookie } })).status).toBe(401);
    const { paths } = (await kiosk.get('/openapi.json')).body;
    const closed = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods)
        .filter(([, route]) => !['anyone', 'signed-in', 'kiosk'].includes(route['x-access']))
        .map(([method]) => [method.toUpperCase(), path.replace(/\{\w+\}/g, '1')]),
    );
    expect(closed.length).toBeGreaterThan(50);
    for (const [method, path] of closed) {
      expect([method, path, (await kiosk.send(method, path)).status]).toEqual([method, path, 403]);
    }
  });

  test('stops when whoever opened it is no longer staff', async () => {
    const { kiosk, librarian, admin, book, rows } = await openKiosk();
    await admin.patch(`/members/${librarian.id}`, { role: 'member' });
    const scan = { card: admin.card, barcode: (await book()).barcode };
    expect(outcome(await kiosk.post('/kiosk/checkouts', scan))).toBe('401 UNAUTHENTICATED');
    expect(await rows('select id from loans')).toEqual([]);
  });
});
