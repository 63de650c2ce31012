import { barrier } from '@lendonce/idempotency/testing';
import { describe, expect, test, vi } from 'vitest';
import { outcome } from '../support/caller.ts';
import { startProcess } from '../support/command-line.ts';
import { describePostgres } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';

const OPEN_LOANS = 'select id, member_id from loans join active_loans on loan_id = id order by id';

describePostgres('two servers on one PostgreSQL', () => {
  async function twoServersMeetingAt(point) {
    const meeting = vi.fn(barrier(2));
    const observers = { [point]: meeting };
    const library = await startLibrary('postgres', { observers });
    return { library, second: await library.secondServer({ observers }), meeting };
  }

  test('two members who have both written a history row get one loan', async () => {
    const { library, second, meeting } = await twoServersMeetingAt('after-history');
    const readers = [await library.member(), (await library.member()).at(second)];
    const book = await library.book();

    const answers = await Promise.all(
      readers.map((reader) => reader.post('/loans', { bookId: book.id }, { key: 'k' })),
    );
    expect(answers.map(outcome).sort()).toEqual(['201', '409 LOAN_CONFLICT']);
    expect(meeting).toHaveBeenCalledTimes(2);
    const winner = answers.findIndex(({ status }) => status === 201);
    const loan = { id: answers[winner].body.id, member_id: readers[winner].id };
    expect(await library.rows('select id, member_id from loans')).toEqual([loan]);
    expect(await library.rows(OPEN_LOANS)).toEqual([loan]);
    expect(outcome(await readers[1 - winner].get('/requests/k'))).toBe('404 REQUEST_NOT_FOUND');
  });

  test('two repeats that have both found no result get the same loan', async () => {
    const { library, second } = await twoServersMeetingAt('after-request-read');
    const [reader, book] = [await library.member(), await library.book()];

    const answers = await Promise.all(
      [reader, reader.at(second)].map((at) => at.post('/loans', { bookId: book.id }, { key: 'k' })),
    );
    expect(answers.map(outcome)).toEqual(['201', '201']);
    expect(answers[0].text).toBe(answers[1].text);
    expect(answers.map(({ headers }) => headers['idempotent-replayed']).sort()).toEqual([
      'true',
      undefined,
    ]);
    expect(await library.rows('select id from loans')).toEqual([answers[0].body]);
  });

  test('one key for two books, both having found no result, lends one of them', async () => {
    const { library, second } = await twoServersMeetingAt('after-request-read');
    const reader = await library.member();
    const [one, other] = [await library.book(), await library.book()];

    const answers = await Promise.all([
      reader.post('/loans', { bookId: one.id }, { key: 'k' }),
      reader.at(second).post('/loans', { bookId: other.id }, { key: 'k' }),
    ]);
    expect(answers.map(outcome).sort()).toEqual(['201', '409 IDEMPOTENCY_KEY_CONFLICT']);
    expect(await library.rows('select book_id from loans')).toEqual([
      { book_id: answers[0].status === 201 ? one.id : other.id },
    ]);
  });
});

describe('two processes on one SQLite file', () => {
  test('every contested book and every repeated key gives one loan', async () => {
    const library = await startLibrary('sqlite');
    const serve = () => startProcess(['serve', '--db', library.db]);
    const [left, right] = await Promise.all([serve(), serve()]);
    const races = [];
    for (let count = 0; count < 40; count++) {
      const reader = await library.member();
      const rival = count % 2 === 0 ? reader : await library.member();
      races.push({ callers: [reader.at(left), rival.at(right)], book: await library.book() });
    }

    const loans = await Promise.all(
      races.map(async ({ callers, book }) => {
        const answers = await Promise.all(
          callers.map((caller) => caller.post('/loans', { bookId: book.id }, { key: 'k' })),
        );
        const isRepeat = callers[0].id === callers[1].id;
        expect(answers.map(outcome).sort()).toEqual([
          '201',
          isRepeat ? '201' : '409 LOAN_CONFLICT',
        ]);
        if (isRepeat) expect(answers[0].text).toBe(answers[1].text);
        const winner = answers.findIndex(({ status }) => status === 201);
        return { id: answers[winner].body.id, member_id: callers[winner].id };
      }),
    );
    loans.sort((a, b) => a.id - b.id);
    expect(await library.rows(OPEN_LOANS)).toEqual(loans);
    expect(await library.rows('select id, member_id from loans order by id')).toEqual(loans);
  });
});
