import { gate } from '@lendonce/idempotency/testing';
import { expect, test, vi } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase, describePostgres } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';

const key = 'the-key';

/** Drops each reservation without an error, just as a rival's row would, and leaves no result. */
const ALWAYS_LOSE = {
  sqlite: ['create trigger lose before insert on idempotency_keys begin select raise(ignore); end'],
  postgres: [
    `create function lose() returns trigger language plpgsql as 'begin return null; end'`,
    'create trigger lose before insert on idempotency_keys for each row execute function lose()',
  ],
};

/** Keeps a book locked from another server until the returned function is called. */
async function lockBookElsewhere(library, book) {
  const held = gate();
  const { database } = await library.secondServer();
  const holding = database.transaction(async (tx) => {
    const row = tx.selectFrom('books').select('id').where('id', '=', book.id);
    await row.$call(tx.locking('update')).execute();
    await held.pass();
  });
  await held.reached();
  return () => {
    held.open();
    return holding;
  };
}

describeEachDatabase('bounded attempts and waits', (kind) => {
  test('a reservation that is always lost is tried three times, then RETRY_EXHAUSTED', async () => {
    const library = await startLibrary(kind);
    await library.tasks.run();
    const [reader, book] = [await library.member(), await library.book()];
    for (const sql of ALWAYS_LOSE[kind]) await library.execute(sql);
    const before = await library.snapshot();
    const transactions = vi.spyOn(library.database.driver, 'transaction');

    const answer = await reader.post('/loans', { bookId: book.id }, { key });
    expect(outcome(answer)).toBe('503 RETRY_EXHAUSTED');
    expect(Number(answer.headers['retry-after'])).toBeGreaterThan(0);
    expect(transactions.mock.settledResults).toMatchObject(Array(3).fill({ type: 'rejected' }));
    expect(await library.snapshot()).toEqual(before);
  });

  test('a lock wait that runs out is BUSY, and leaves the key usable', async () => {
    const library = await startLibrary(kind);
    const [reader, book] = [await library.member(), await library.book()];
    const unlock = await lockBookElsewhere(library, book);

    const busy = await reader.post('/loans', { bookId: book.id }, { key });
    expect(outcome(busy)).toBe('503 BUSY');
    expect(Number(busy.headers['retry-after'])).toBeGreaterThan(0);
    await unlock();
    const { body } = await reader.post('/loans', { bookId: book.id }, { key });
    expect(await library.rows('select id from loans')).toEqual([body]);
  });
});

describePostgres('one locked book', () => {
  test('holds up neither the borrows that arrive with it nor, by its repeats, reads', async () => {
    const library = await startLibrary('postgres');
    const [blocked, stranger] = [await library.member(), await library.member()];
    const [locked, free] = [await library.book(), await library.book()];
    const unlock = await lockBookElsewhere(library, locked);

    const waiting = Array.from({ length: 40 }, () =>
      blocked.post('/loans', { bookId: locked.id }, { key }),
    );
    const others = Promise.all([
      stranger.post('/loans', { bookId: free.id }, { key }),
      stranger.get('/me'),
    ]);
    const first = await Promise.race([others, ...waiting]);
    await unlock();
    expect(first).toMatchObject([{ status: 201 }, { status: 200 }]);
    await Promise.all(waiting);
    expect(await library.faults()).toEqual([]);
  });
});
