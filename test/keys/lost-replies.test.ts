import { gate } from '@lendonce/idempotency/testing';
import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { startProcess } from '../support/command-line.ts';
import { describeEachDatabase, describePostgres } from '../support/databases.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { startLibrary } from '../support/library.ts';

const key = 'the-key';

describeEachDatabase('a reply that never comes', (kind) => {
  test('because the server was killed after the commit is replayed by the next', async () => {
    const library = await startLibrary(kind, { time: { now: new Date() } });
    const [reader, book] = [await library.member(), await library.book()];
    const borrowAt = (server) => reader.at(server).post('/loans', { bookId: book.id }, { key });
    const doomed = await startProcess(['serve', '--db', library.db]);
    const proxy = await startFaultProxy(doomed.url);
    const reply = proxy.holdReply('POST /loans');

    const unanswered = borrowAt(proxy).catch(() => 'no answer');
    await reply.reached;
    doomed.child.kill('SIGKILL');
    await doomed.exited;
    proxy.cut();
    expect(await unanswered).toBe('no answer');

    const atOnce = await borrowAt(library);
    library.setTime(Date.now() + 2 * 24 * 60 * 60 * 1000);
    await library.tasks.run('sweep keys');
    const daysLater = await borrowAt(library);
    expect([atOnce, daysLater].map(({ headers }) => headers['idempotent-replayed'])).toEqual([
      'true',
      'true',
    ]);
    expect(await library.rows('select id from loans')).toEqual([atOnce.body]);
    expect(daysLater.text).toBe(atOnce.text);
  });

  test('because the caller hung up in mid-write leaves one loan for the retry', async () => {
    const writing = gate();
    const library = await startLibrary(kind, { observers: { 'after-history': writing.pass } });
    const [reader, book] = [await library.member(), await library.book()];
    const proxy = await startFaultProxy(library.url);

    const abandoned = reader.at(proxy).post('/loans', { bookId: book.id }, { key });
    await writing.reached();
    proxy.cut();
    await expect(abandoned).rejects.toThrow();
    const retry = reader.post('/loans', { bookId: book.id }, { key });
    writing.open();
    const { body } = await retry;
    expect(await library.rows('select id from loans')).toEqual([body]);
  });
});

describePostgres("PostgreSQL's reply to COMMIT is dropped", () => {
  async function setUp() {
    const library = await startLibrary('postgres');
    const proxy = await startFaultProxy(library.db);
    const server = await library.secondServer({ db: proxy.url });
    await server.tasks.run();
    const [reader, book] = [(await library.member()).at(server), await library.book()];
    const lost = proxy.dropReply(/commit\0/i, { reply: 'COMMIT' });
    return { library, reader, book, lost };
  }

  test('a keyed borrow learns that it was stored', async () => {
    const { library, reader, book, lost } = await setUp();
    const first = await reader.post('/loans', { bookId: book.id }, { key });
    await lost.reached;
    const retry = await reader.post('/loans', { bookId: book.id }, { key });
    expect([first, retry].map(outcome)).toEqual(['201', '201']);
    expect(await library.rows('select id from loans')).toEqual([first.body]);
    expect(retry.body).toEqual(first.body);
  });

  test('a borrow with no key is answered as unknown, and not run again', async () => {
    const { library, reader, book, lost } = await setUp();
    expect(outcome(await reader.post('/loans', { bookId: book.id }))).toBe('503 BUSY');
    await lost.reached;
    expect(await library.rows('select book_id from loans')).toEqual([{ book_id: book.id }]);
  });
});
