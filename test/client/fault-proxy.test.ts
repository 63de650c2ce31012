import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { describePostgres, emptyDatabase } from '../support/databases.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';

async function proxiedEcho() {
  const seen = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    seen.push(body);
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const proxy = await startFaultProxy(`http://127.0.0.1:${server.address().port}`);
  const post = async (body, signal) =>
    (await fetch(proxy.url, { method: 'POST', body, signal })).text();
  return { seen, proxy, post };
}

test.each([
  ['dropRequest', ['second']],
  ['dropReply', ['first', 'second']],
  ['truncateReply', ['first', 'second']],
])('%s fails one call, and the server sees %j', async (kind, expected) => {
  const { seen, proxy, post } = await proxiedEcho();
  const fault = proxy[kind]('POST /');
  await expect(post('first')).rejects.toThrow();
  await fault.reached;
  expect(await post('second')).toBe('second');
  expect(seen).toEqual(expected);
});

test('a held request arrives after its sender gave up and a later one passed', async () => {
  const { seen, proxy, post } = await proxiedEcho();
  const held = proxy.holdRequest('POST /');
  const caller = new AbortController();
  const first = post('first', caller.signal);
  await held.reached;
  caller.abort();
  await expect(first).rejects.toThrow();
  await post('second');
  held.release();
  await expect.poll(() => seen).toEqual(['second', 'first']);
});

test('a duplicate reaches the server whole, also with latency', async () => {
  const { seen, proxy, post } = await proxiedEcho();
  proxy.delay(5);
  const copy = proxy.duplicate('POST /');
  expect(await post('twice')).toBe('twice');
  await copy.reached;
  expect(seen).toEqual(['twice', 'twice']);
});

describePostgres('on the PostgreSQL wire', () => {
  test('a commit whose reply is dropped has still happened', async () => {
    const url = await emptyDatabase('postgres');
    const proxy = await startFaultProxy(url);
    const [proxied, direct] = [new pg.Client(proxy.url), new pg.Client(url)];
    proxied.on('error', () => {});
    await Promise.all([proxied.connect(), direct.connect()]);
    onTestFinished(() => direct.end());
    await proxied.query('begin; create table kept as select 1 as one');
    proxy.dropReply(/commit/i, { reply: 'COMMIT' });
    await expect(proxied.query('commit')).rejects.toThrow();
    expect((await direct.query('select * from kept')).rows).toEqual([{ one: 1 }]);
  });
});
