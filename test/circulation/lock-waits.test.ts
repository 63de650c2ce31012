import { expect, onTestFinished, test, vi } from 'vitest';
import { removeBooks } from '../../src/catalogue/book-writing.ts';
import { lockWithBooks, mergeTitles } from '../../src/catalogue/merging.ts';
import { lockExistingTitles } from '../../src/catalogue/titles.ts';
import { lendBatch } from '../../src/circulation/loans/lend.ts';
import { NO_OVERRIDES } from '../../src/circulation/overrides.ts';
import { lockAdditions } from '../../src/codes/generation.ts';
import { lock } from '../../src/db/locks.ts';
import { outcome } from '../support/caller.ts';
import { describePostgres } from '../support/databases.ts';
import { lines, transferring } from '../support/importing.ts';
import { START } from '../support/library.ts';
import { openDesk } from './desk-setup.ts';

/** A transaction that does `work` and then keeps its locks until it is told to commit. */
async function pausedAfter({ database, rows }, work) {
  let [begin, resume] = [];
  const begun = new Promise((resolve) => (begin = resolve));
  const resumed = new Promise((resolve) => (resume = resolve));
  const ended = database.transaction(async (tx) => {
    const { pid } = (await tx.query({ sql: 'select pg_backend_pid() as pid' })).rows[0];
    const worked = work(tx);
    begin({ pid, worked });
    await worked;
    await resumed;
  });
  onTestFinished(() => resume());
  const { pid, worked } = await begun;
  return {
    worked,
    /** Waits until so many others are held up by it, or until `other` has ended without that. */
    async holdsUp(other, count = 1) {
      let hasEnded = false;
      Promise.allSettled([other]).then(() => (hasEnded = true));
      const waiting = `select pid from pg_stat_activity where ${pid} = any(pg_blocking_pids(pid))`;
      await vi.waitUntil(async () => hasEnded || (await rows(waiting)).length >= count, {
        interval: 5,
        timeout: 5000,
      });
    },
    commit() {
      resume();
      return ended;
    },
  };
}

describePostgres('a write that meets another one halfway', () => {
  /** Sends a request while a note on the loan is written but not yet committed. */
  async function duringNote(desk, loanId, send) {
    const noting = await pausedAfter(desk, async (tx) => {
      await tx.query({ sql: `select id from loans where id = ${loanId} for no key update` });
      const note = { loan_id: loanId, text: 'Torn cover', created_at: START };
      await tx.insertInto('loan_notes').values(note).execute();
    });
    await noting.worked;
    const sent = send();
    await noting.holdsUp(sent);
    await noting.commit();
    return sent;
  }

  test('undoing a checkout takes along a note that was being added', async () => {
    const desk = await openDesk('postgres');
    const { id } = await desk.lend(await desk.member(), await desk.book());
    const undo = () => desk.admin.post('/desk/undo', { scan: 'checkout', loanId: id });
    expect(outcome(await duringNote(desk, id, undo))).toBe('200');
    expect(await desk.rows('select id from loans union select id from loan_notes')).toEqual([]);
  });

  test('undoing an import keeps a loan on which a note was being added', async () => {
    const desk = await openDesk('postgres');
    const [reader, book] = [await desk.member(), await desk.book()];
    const transfers = transferring(desk.services);
    const file = lines('Card,Barcode,Loaned on', `${reader.card},${book.barcode},2027-02-20`);
    const imported = await transfers.import('loans', file);
    const [{ id }] = await desk.rows('select id from loans');
    await duringNote(desk, id, () => transfers.undo(imported));
    expect(await desk.rows('select loan_id from loan_notes')).toEqual([{ loan_id: id }]);
  });

  test.for([
    ['cancelling it', ({ admin }, { id }) => admin.delete(`/holds/${id}`)],
    ['erasing its member', ({ admin }, { memberId }) => admin.delete(`/members/${memberId}`)],
    [
      'fulfilling it',
      ({ database }, { memberId }, bookId) =>
        database.transaction((tx) =>
          lendBatch(tx, [
            {
              channel: 'desk',
              actorId: null,
              now: new Date(START),
              memberId,
              item: { kind: 'copy', bookId },
              overrides: NO_OVERRIDES,
            },
          ]),
        ),
    ],
    ['its expiry', ({ tasks }) => tasks.run('holds')],
  ])('where a merge has moved a hold, %s waits for the new queue', async ([, end]) => {
    const desk = await openDesk('postgres');
    const [kept, gone] = [await desk.book({ title: 'Emma' }), await desk.book({ title: 'Ema' })];
    const hold = await desk.hold(await desk.queue(await desk.member(), gone));
    await desk.checkIn(gone);
    desk.setTime('2027-04-01T09:00:00Z');
    const merging = await pausedAfter(desk, async (tx) => {
      await lockWithBooks(tx, [kept.titleId, gone.titleId]);
      await mergeTitles(tx, desk.services.lifecycle, kept.titleId, [gone.titleId], new Date(START));
    });
    await merging.worked;
    const ending = end(desk, hold, gone.id);
    await merging.holdsUp(ending);
    const returning = await pausedAfter(desk, (tx) => lockExistingTitles(tx, [kept.titleId]));
    await merging.holdsUp(returning.worked, 2);
    await merging.commit();
    await returning.worked;

    const openHolds = () => desk.rows('select id from holds where ended_at is null');
    const seenUnderLock = await openHolds();
    await returning.holdsUp(ending);
    expect(await openHolds()).toEqual(seenUnderLock);
    await returning.commit();
    await ending;
    expect(await openHolds()).toEqual([]);
  });

  test('after a merge has moved its copy, a lock starts over without a deadlock', async () => {
    const desk = await openDesk('postgres');
    const [kept, gone] = [await desk.book({ title: 'Emma' }), await desk.book({ title: 'Ema' })];
    const merging = await pausedAfter(desk, async (tx) => {
      await lockWithBooks(tx, [kept.titleId, gone.titleId]);
      await mergeTitles(tx, desk.services.lifecycle, kept.titleId, [gone.titleId], new Date(START));
    });
    await merging.worked;
    const returning = desk.database.transaction((tx) => lock(tx, { copies: [gone.id] }));
    await merging.holdsUp(returning);
    const editing = await pausedAfter(desk, async (tx) => {
      await lock(tx, { titles: [kept.titleId] });
      await lock(tx, { titles: [kept.titleId], allCopies: true });
    });
    await merging.holdsUp(editing.worked, 2);
    await merging.commit();
    const ended = await Promise.allSettled([editing.worked.then(editing.commit), returning]);
    expect(ended.map(({ reason }) => reason)).toEqual([undefined, undefined]);
  });

  test.for([
    [
      'a stocktake',
      ({ admin }, books) =>
        admin.post('/stocktakes/1/scans', {
          barcodes: books.map(({ barcode }) => barcode).reverse(),
        }),
    ],
    [
      'moving a copy',
      ({ admin }, [first, second]) =>
        admin.patch(`/books/${second.id}`, { titleId: first.titleId }),
    ],
  ])('%s holds no later row while it waits for an earlier one', async ([, send]) => {
    const desk = await openDesk('postgres');
    const books = [await desk.book({ title: 'Emma' }), await desk.book({ title: 'Kim' })];
    await desk.admin.post('/stocktakes', {});
    const first = await pausedAfter(desk, (tx) => lock(tx, { copies: [books[0].id] }));
    await first.worked;
    const sent = send(desk, books);
    await first.holdsUp(sent);
    await desk.database.transaction((tx) =>
      tx.query({ sql: `select 1 from books where id = ${books[1].id} for update nowait` }),
    );
    await first.commit();
    expect(outcome(await sent)).toBe('200');
  });

  test('a stocktake takes a book that is removed during the scan for an unknown one', async () => {
    const desk = await openDesk('postgres');
    const { id, barcode } = await desk.book();
    await desk.admin.post('/stocktakes', {});
    const removing = await pausedAfter(desk, (tx) => removeBooks(tx, [id]));
    await removing.worked;
    const scanning = desk.admin.post('/stocktakes/1/scans', { barcodes: [barcode] });
    await removing.holdsUp(scanning);
    await removing.commit();
    expect((await scanning).body.items).toEqual([
      { code: barcode, finding: 'unknown', bookId: null, title: null },
    ]);
  });

  test('a new label does not take a barcode that an addition has seen free', async () => {
    const desk = await openDesk('postgres');
    const { id: bookId, barcode } = await desk.book();
    const adding = await pausedAfter(desk, lockAdditions);
    await adding.worked;
    const labelling = desk.admin.post('/desk/labels', { bookId, barcode: 'B000002' });
    await adding.holdsUp(labelling);
    expect(await desk.rows('select barcode from books')).toEqual([{ barcode }]);
    await adding.commit();
    expect((await labelling).body.barcode).toBe('B000002');
  });
});
