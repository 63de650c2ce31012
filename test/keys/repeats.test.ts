import { gate } from '@lendonce/idempotency/testing';
import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
const key = 'the-key';

describeEachDatabase('a key', (kind) => {
  async function setUp(options = {}) {
    const library = await startLibrary(kind, options);
    const reader = await library.member();
    const [book, otherBook] = [await library.book(), await library.book()];
    const borrow = ({ id }, headers = {}) =>
      reader.post('/loans', { bookId: id }, { key, headers });
    const loanIds = async () =>
      (await library.rows('select id from loans order by id')).map(({ id }) => id);
    return { library, reader, book, otherBook, borrow, loanIds };
  }

  test('repeated after the commit gets the first answer, even once the book is back', async () => {
    const { library, reader, book, borrow, loanIds } = await setUp();
    const first = await borrow(book, { prefer: 'return=representation', 'x-note': 'private-note' });
    await reader.post(`/loans/${first.body.id}/return`);

    const repeat = await borrow(book);
    const { location, etag, 'content-type': type } = first.headers;
    expect(repeat).toMatchObject({ status: 201, text: first.text });
    expect(repeat.headers).toMatchObject({ location, etag, 'content-type': type });
    expect(repeat.headers['idempotent-replayed']).toBe('true');
    expect(repeat.headers['set-cookie']).toBeUndefined();
    expect(first.headers['idempotent-replayed']).toBeUndefined();
    expect(await loanIds()).toEqual([first.body.id]);
    expect(JSON.stringify(await library.snapshot())).not.toMatch(/private-note|Bearer/);
  });

  test('sent many times at once gets one answer', async () => {
    const { book, borrow, loanIds } = await setUp();
    const answers = await Promise.all(Array.from({ length: 30 }, () => borrow(book)));
    expect(new Set(answers.map(({ status, text }) => status + text))).toEqual(
      new Set([`201{"id":${await loanIds()}}`]),
    );
  });

  test('with another book is a conflict, while the first runs and after it', async () => {
    const running = gate();
    const { book, otherBook, borrow, loanIds } = await setUp({
      observers: { 'after-history': running.pass },
    });
    const first = borrow(book);
    await running.reached();
    const during = borrow(otherBook);
    running.open();
    expect(outcome(await during)).toBe('409 IDEMPOTENCY_KEY_CONFLICT');
    expect(outcome(await borrow(otherBook))).toBe('409 IDEMPOTENCY_KEY_CONFLICT');
    expect(await loanIds()).toEqual([(await first).body.id]);
  });

  test('on another route or query is a conflict that leaves the first record', async () => {
    const { library, reader, book, borrow } = await setUp();
    const { id } = (await borrow(book)).body;
    const before = await library.snapshot();
    const answers = [
      await reader.post(`/loans/${id}/return`, undefined, { key }),
      await reader.post('/loans?again=1', { bookId: book.id }, { key }),
    ];
    expect(answers.map(outcome)).toEqual(Array(2).fill('409 IDEMPOTENCY_KEY_CONFLICT'));
    expect(await library.snapshot()).toEqual(before);
  });

  test('belongs to its member', async () => {
    const { library, reader, book, otherBook, borrow, loanIds } = await setUp();
    const other = await library.member();
    const own = await borrow(book);
    expect(outcome(await other.get(`/requests/${key}`))).toBe('404 REQUEST_NOT_FOUND');
    expect(outcome(await other.post('/loans', { bookId: book.id }, { key }))).toBe(
      '409 LOAN_CONFLICT',
    );
    const theirs = await other.post('/loans', { bookId: otherBook.id }, { key });
    expect(await loanIds()).toEqual([own.body.id, theirs.body.id]);
    expect((await reader.get(`/requests/${key}`)).body).toMatchObject({
      status: 201,
      body: own.body,
    });
    expect((await other.get(`/requests/${key}`)).body.body).toEqual(theirs.body);
  });

  test('that was cancelled lets no late request through, and one that was used cannot be cancelled', async () => {
    const { reader, book, borrow, loanIds } = await setUp();
    const cancel = (own) => reader.post('/requests/cancel', undefined, { key: own });
    expect((await cancel(key)).status).toBe(204);
    expect(outcome(await borrow(book))).toBe('409 IDEMPOTENCY_KEY_CONFLICT');
    expect(await loanIds()).toEqual([]);

    const { id } = (await reader.post('/loans', { bookId: book.id }, { key: 'used' })).body;
    expect(outcome(await cancel('used'))).toBe('409 IDEMPOTENCY_KEY_CONFLICT');
    expect(await loanIds()).toEqual([id]);
  });

  test('that is new runs a body seen before as a new request', async () => {
    const { library } = await setUp();
    const add = (own) => library.admin.post('/books', { title: 'Twins' }, { key: own });
    expect((await add('b')).body.id + 1).toBe((await add('a')).body.id);
  });

  test('replays JSON whatever the order of its keys, and whatever defaults were filled in', async () => {
    const { reader, book } = await setUp();
    const send = (body) => reader.post('/loans', body, { key });
    const first = await send({ bookId: book.id, extra: { a: 1, b: [{ c: 1, d: 2 }] } });
    const repeat = await send({ extra: { b: [{ d: 2, c: 1 }], a: 1 }, bookId: book.id });
    expect([repeat.text, repeat.headers['idempotent-replayed']]).toEqual([first.text, 'true']);
  });

  test('stays usable after a refusal, unless refusals are kept', async () => {
    const { library, reader, book, borrow, loanIds } = await setUp();
    const holder = await library.member();
    const { id } = (await holder.post('/loans', { bookId: book.id })).body;
    const headers = { 'idempotency-refusals': 'keep' };
    const borrowKeeping = () =>
      reader.post('/loans', { bookId: book.id }, { key: 'kept', headers });
    const refused = await borrowKeeping();
    expect([refused, await borrow(book)].map(outcome)).toEqual(Array(2).fill('409 LOAN_CONFLICT'));
    await holder.post(`/loans/${id}/return`);

    const delayed = await borrowKeeping();
    expect([delayed.text, delayed.headers['idempotent-replayed']]).toEqual([refused.text, 'true']);
    expect(await loanIds()).toEqual([id]);
    expect((await borrow(book)).status).toBe(201);
  });

  test('is kept for the seven days that callers are told, then swept', async () => {
    const { library, reader, book, borrow, loanIds } = await setUp();
    const first = await borrow(book);
    expect(first.headers['idempotency-retention']).toBe('604800');
    await reader.post(`/loans/${first.body.id}/return`);
    const sweepAfter = (ms) => {
      library.setTime(Date.parse(START) + ms);
      return library.tasks.run('sweep keys');
    };

    await sweepAfter(7 * DAY_MS - 1000);
    expect((await borrow(book)).body).toEqual(first.body);
    await sweepAfter(7 * DAY_MS + 1000);
    const afresh = await borrow(book);
    expect(await loanIds()).toEqual([first.body.id, afresh.body.id]);
  });

  test('is 1 to 64 visible characters, bare or quoted, under either header', async () => {
    const { library, reader, book } = await setUp();
    const send = (headers) => reader.post('/loans', { bookId: book.id }, { headers });
    const before = await library.snapshot();
    for (const bad of ['', '   ', '""', '" "', 'a b', 'é', 'k'.repeat(65)]) {
      expect(outcome(await send({ 'idempotency-key': bad }))).toBe('400 IDEMPOTENCY_KEY_INVALID');
    }
    expect(outcome(await send({ 'idempotency-key': 'a', 'x-idempotency-key': 'b' }))).toBe(
      '400 IDEMPOTENCY_KEY_INVALID',
    );
    expect(await library.snapshot()).toEqual(before);

    const longest = 'k'.repeat(64);
    const first = await send({ 'idempotency-key': longest });
    expect(first.status).toBe(201);
    expect((await send({ 'x-idempotency-key': `"${longest}"` })).text).toBe(first.text);
    expect((await reader.get(`/requests/${longest}`)).body.body).toEqual(first.body);
  });
});
