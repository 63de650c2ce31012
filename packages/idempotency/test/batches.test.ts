import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { describeEachDatabase } from '../../../test/support/databases.ts';
import { CommandsFailed, jsonResponse, sqlStore } from '../src/index.ts';
import { gate } from '../src/testing/barrier.ts';
import { bodyOf, eachOf, identity, openShop, refusal } from './support/shop.ts';

const statusOf = ({ value, reason }) => value?.response.status ?? reason.code ?? reason.message;

describeEachDatabase('batches', (kind) => {
  async function setUp(decide, options = {}) {
    const shop = await openShop(kind);
    const handler = vi.fn(decide?.(shop) ?? eachOf(shop.placeOrder));
    const order = shop.instance({ batchLockWaitMs: 20_000, ...options }).batchHandler(handler);
    const orderAll = async (items) =>
      (await Promise.allSettled(items.map((item) => order(item, identity(item))))).map(statusOf);
    const batches = () => handler.mock.calls.map(([, commands]) => commands);
    return { shop, order, orderAll, batches };
  }

  test('requests that arrive together share a transaction, up to the size limit', async () => {
    const { shop, orderAll, batches } = await setUp(undefined, { maxBatchSize: 3 });
    expect(await orderAll([...'abcde'])).toEqual([201, 201, 201, 201, 201]);
    expect(batches()).toEqual([[...'abc'], [...'de']]);
    expect(await shop.keys()).toEqual([...'abcde']);
  });

  test('a crowd is halved where the database works beside the server, and keeps its order', async () => {
    const { shop, orderAll, batches } = await setUp();
    const items = Array.from({ length: 40 }, (_, n) => String(10 + n));
    expect(await orderAll(items)).toEqual(items.map(() => 201));
    expect(batches()).toEqual(kind === 'sqlite' ? [items] : [items.slice(0, 20), items.slice(20)]);
    expect(await shop.keys()).toEqual(items);
  });

  test('a growing crowd is gathered for a single writer, but not for ever', async () => {
    const { order, batches } = await setUp();
    const answers = [order('a'), order('b')];
    for (const item of 'cdefghijkl') {
      await nextTurn();
      answers.push(order(item));
    }
    await Promise.all(answers);
    expect(batches()[0]).toEqual([...(kind === 'sqlite' ? 'abcdef' : 'ab')]);
    expect(batches().flat()).toEqual([...'abcdefghijkl']);
  });

  test('a refusal gives up its key while its neighbours commit', async () => {
    const { shop, orderAll, batches } = await setUp((shop) =>
      eachOf((tx, item) => (item === 'b' ? refusal() : shop.placeOrder(tx, item))),
    );
    expect(await orderAll([...'abc'])).toEqual([201, 409, 201]);
    expect(batches()).toHaveLength(1);
    expect([await shop.items(), await shop.keys()]).toEqual([[...'ac'], [...'ac']]);
  });

  test('failed commands are rolled back and never rerun; the others cost no attempt', async () => {
    const { shop, orderAll, batches } = await setUp((shop) => async (tx, items) => {
      const responses = await eachOf(shop.placeOrder)(tx, items);
      if (items.length === 1) return responses;
      throw new CommandsFailed([[0, items[0] === 'a' ? new Error('broken') : refusal()]]);
    });
    expect(await orderAll([...'abcde'])).toEqual(['broken', 409, 409, 409, 201]);
    expect(batches().map((batch) => batch.join(''))).toEqual(['abcde', 'bcde', 'cde', 'de', 'e']);
    expect([await shop.items(), await shop.keys()]).toEqual([['e'], ['e']]);
  });

  test('a failure with no known owner runs the commands apart', async () => {
    const { shop, orderAll } = await setUp((shop) =>
      eachOf((tx, item) => shop.placeOrder(tx, item === 'b' ? null : item)),
    );
    const notNull = kind === 'sqlite' ? 'SQLITE_CONSTRAINT_NOTNULL' : '23502';
    expect(await orderAll([...'abc'])).toEqual([201, notNull, 201]);
    expect([await shop.items(), await shop.keys()]).toEqual([[...'ac'], [...'ac']]);
  });

  test('nothing is answered before the commit, a refusal included', async () => {
    const held = gate();
    const { shop, order } = await setUp((shop) => async (tx) => {
      const responses = [refusal(), await shop.placeOrder(tx, 'b')];
      await held.pass();
      return responses;
    });
    const refused = order('a').then(shop.items);
    const placed = order('b');
    await held.reached();
    expect(await shop.items()).toEqual([]);
    held.open();
    expect(await refused).toEqual(['b']);
    await placed;
  });

  test('what was loaded for a key that a rival wins is not acted on', async () => {
    const shop = await openShop(kind);
    const rival = shop.instance().batchHandler(eachOf(shop.placeOrder));
    const afterRequestRead = ({ key }) => key === 'a' && rival('first', identity('a'));
    const load = vi.fn(async (tx) => (await tx.query({ sql: 'select item from orders' })).rows);
    const handler = vi.fn(eachOf(shop.placeOrder));
    const order = shop.instance({ afterRequestRead }).batchHandler(handler, load);

    expect((await order('second', identity('a'))).replayed).toBe(true);
    // Only a pipelined connection loads before it knows who has won.
    expect(load).toHaveBeenCalledTimes(kind === 'postgres' ? 1 : 0);
    expect(handler).not.toHaveBeenCalled();
    await order('third', identity('b'));
    expect(handler.mock.calls).toEqual([[expect.anything(), ['third'], [{ item: 'first' }]]]);
    expect(await shop.items()).toEqual(['first', 'third']);
  });

  test('a loader that fails for one command fails that one alone, and frees its key', async () => {
    const shop = await openShop(kind);
    const order = shop.instance().batchHandler(eachOf(shop.placeOrder), (_tx, items) => {
      if (items.includes('b')) throw new Error('broken');
    });
    const outcomes = await Promise.allSettled(
      [...'abc'].map((item) => order(item, identity(item))),
    );
    expect(outcomes.map(statusOf)).toEqual([201, 'broken', 201]);
    expect([await shop.items(), await shop.keys()]).toEqual([[...'ac'], [...'ac']]);
  });

  test("a loader's refusal reaches its own command, though a rival wins the key before it", async () => {
    const shop = await openShop(kind);
    const rival = shop.instance().batchHandler(eachOf(shop.placeOrder));
    await rival('a', identity('a'));
    // As if the rival had committed just after this server looked for a stored result.
    const store = sqlStore(shop.connect());
    vi.spyOn(store, 'find').mockResolvedValueOnce([]);
    const order = shop.instance({ store }).batchHandler(eachOf(shop.placeOrder), (_tx, items) => {
      if (items.includes('b')) throw new CommandsFailed([[items.indexOf('b'), refusal()]]);
    });
    const outcomes = await Promise.allSettled(
      [...'abc'].map((item) => order(item, identity(item))),
    );
    expect(outcomes.map(statusOf)).toEqual([201, 409, 201]);
    expect(await shop.items()).toEqual([...'ac']);
  });

  test('a full queue is BUSY at once', async () => {
    const { shop, orderAll } = await setUp(undefined, { maxQueued: 2 });
    expect(await orderAll([...'abc'])).toEqual([201, 201, 'BUSY']);
    expect(await shop.items()).toEqual([...'ab']);
  });

  test('any mix, batched in any way, gives what one at a time gives', async () => {
    const shop = await openShop(kind);
    const idempotency = shop.instance({ batchLockWaitMs: 20_000 });
    const order = idempotency.batchHandler(async (tx, commands) => {
      const responses = [];
      for (const [index, { item, fate }] of commands.entries()) {
        const { rows } = await tx.query({ sql: `select 1 from orders where item = '${item}'` });
        if (rows.length === 0) await shop.placeOrder(tx, item);
        if (fate === 'error') throw new CommandsFailed([[index, new Error('broken')]]);
        if (fate === 'undone') throw new CommandsFailed([[index, refusal(422)]]);
        responses.push(rows.length > 0 ? refusal() : jsonResponse(201, { item }));
      }
      return responses;
    });
    const send = (command) => {
      const { key, keepRefusal, item, fate } = command;
      const id = key ? identity(key, { keepRefusal, fingerprint: item + fate }) : undefined;
      return order(command, id).then(
        (outcome) => [outcome.response.status, outcome.replayed, bodyOf(outcome)],
        (error) => error.code ?? error.message,
      );
    };
    async function play(groups) {
      await shop.execute('delete from orders');
      await shop.execute('delete from idempotency_keys');
      const answers = [];
      for (const group of groups) answers.push(...(await Promise.all(group.map(send))));
      return { answers, items: await shop.items(), keys: await shop.keys() };
    }
    const command = fc.record({
      key: fc.constantFrom('', ...'klmnop'),
      keepRefusal: fc.boolean(),
      item: fc.constantFrom(...'abc'),
      fate: fc.constantFrom('ok', 'ok', 'ok', 'error', 'undone'),
    });
    // A write without a key needs no lookup, so it is the first of its group to queue.
    const group = fc
      .uniqueArray(command, { selector: ({ key }) => key, maxLength: 6 })
      .map((commands) => commands.toSorted((a, b) => a.key.length - b.key.length));
    await fc.assert(
      fc.asyncProperty(fc.array(group, { maxLength: 5 }), async (groups) => {
        expect(await play(groups)).toEqual(await play(groups.flat().map((one) => [one])));
      }),
      { seed: 7, numRuns: 40 },
    );
  });
});
