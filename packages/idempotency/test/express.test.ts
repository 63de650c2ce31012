import { Readable } from 'node:stream';
import express from 'express';
import { expect, test } from 'vitest';
import { expressOnce } from '../src/express.ts';
import { expectStoredAndReplayed, listen, post, senderTo } from './support/frameworks.ts';
import { eachOf, openShop } from './support/shop.ts';

async function serve(makeRoute, options = {}) {
  const shop = await openShop('sqlite');
  const idempotency = shop.instance();
  const once = expressOnce({ idempotency, scope: () => 'ann', ...options });
  const app = express().use(express.json(), express.urlencoded(), (_req, res, next) => {
    res.set('access-control-allow-origin', '*').cookie('a', '1').cookie('b', '2');
    next();
  });
  const place = (req) => shop.placeOrder(req.tx, 'tea');
  app.use(makeRoute({ once, place, shop, idempotency }));
  app.use((error, _req, res, _next) => res.status(500).send(error.message));
  return { shop, send: senderTo(await listen(app)) };
}

const answering = (answer) =>
  serve(({ once, place }) => once((req, res, next) => place(req).then(() => answer(res, next))));

test.each([
  ['sendStatus', (res) => res.sendStatus(204), 204, ''],
  ['redirect', (res) => res.redirect(303, '/orders/1'), 303, 'See Other. Redirecting to /orders/1'],
  ['a later callback', (res) => void setImmediate(() => res.send('late')), 200, 'late'],
  ['two answers', (res) => res.send('first').status(500).send('the second'), 200, 'first'],
  [
    'writeHead and write',
    (res) => {
      res.writeHead(201, { 'Content-Type': 'text/csv' }).flushHeaders();
      res.write('613b', 'hex', () => res.end('b'));
    },
    201,
    'a;b',
  ],
])('an answer by %s is stored and replayed', async (_name, answer, status, text) => {
  await expectStoredAndReplayed(await answering(answer), { status, text });
});

test.each([
  ['a piped stream', (res) => void Readable.from(['a', 'b']).pipe(res), /stream cannot be/],
  ['a file', (res) => res.sendFile(import.meta.filename, { dotfiles: 'allow' }), /stream cannot/],
  ['an error after the answer', (res, next) => next(res.send('ok') && new Error('late')), /late/],
  ['a rejection without an error', () => Promise.reject(), /without an error/],
])('%s is an error before the commit', async (_name, answer, message) => {
  const { shop, send } = await answering(answer);
  expect(await send()).toMatchObject({ status: 500, text: expect.stringMatching(message) });
  expect([await shop.items(), await shop.keys()]).toEqual([[], []]);
});

test("earlier middleware's headers stay on a replay, and the handler's cookie does not", async () => {
  const { send } = await answering((res) => res.cookie('c', '3').end());
  const names = ({ headers }) => headers.getSetCookie().map((cookie) => cookie[0]);
  const [first, repeat] = [await send(), await send()];
  expect([names(first), names(repeat)]).toEqual([[...'abc'], [...'ab']]);
  expect(repeat.headers.get('access-control-allow-origin')).toBe('*');
});

test('the transaction lasts through next() until something answers', async () => {
  const { shop, send } = await serve(({ once, place }) => [
    once((_req, _res, next) => next()),
    async (req, res) => res.send((await place(req)).body),
  ]);
  expect([await send(), await send()]).toMatchObject([{ text: '{"id":1}' }, { text: '{"id":1}' }]);
  expect(await shop.items()).toEqual(['tea']);
});

test('a body that no parser read is refused, since it could not be compared', async () => {
  const { shop, send } = await answering((res) => res.end());
  const upload = new FormData();
  upload.set('file', new Blob(['a']));
  for (const body of ['plain text', upload]) {
    const reply = await send({ method: 'POST', headers: { 'idempotency-key': 'k' }, body });
    expect(reply).toMatchObject({ status: 415, text: expect.stringMatching(/body parser/) });
  }
  expect(await shop.items()).toEqual([]);
});

test('the payload option says what a repeat must match', async () => {
  const payload = (req) => req.body.item;
  const { send } = await serve(({ once }) => once((_req, res) => res.end()), { payload });
  const bodies = [{ item: 'tea', sentAt: 1 }, { item: 'tea', sentAt: 2 }, { item: 'jam' }];
  const statuses = [];
  for (const body of bodies) statuses.push((await send(post(body))).status);
  expect(statuses).toEqual([200, 200, 409]);
});

test('a read ignores its key', async () => {
  const { shop, send } = await answering((res) => res.end());
  await send({ headers: { 'idempotency-key': 'k' } });
  expect([await shop.items(), await shop.keys()]).toEqual([['tea'], []]);
});

test('a batch handler serves a route', async () => {
  const { shop, send } = await serve(({ once, shop, idempotency }) =>
    once.command(idempotency.batchHandler(eachOf(shop.placeOrder)), (req) => req.body.item),
  );
  const replies = await Promise.all([...'aab'].map((item) => send(post({ item }, item))));
  expect(replies.map(({ status }) => status)).toEqual([201, 201, 201]);
  expect(replies[0].text).toBe(replies[1].text);
  expect(await shop.items()).toEqual([...'ab']);
});
