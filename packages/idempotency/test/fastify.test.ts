import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { fastifyIdempotency, fastifyOnce } from '../src/fastify.ts';
import {
  expectStoredAndReplayed,
  listenFastify,
  newFastify,
  post,
  senderTo,
} from './support/frameworks.ts';
import { eachOf, openShop } from './support/shop.ts';

const scope = () => 'ann';

const client = async (app) => senderTo(await listenFastify(app));

async function answering(answer, { route = {}, before = (_app) => {} } = {}) {
  const shop = await openShop('sqlite');
  const app = newFastify();
  before(app);
  const once = fastifyOnce(app, { idempotency: shop.instance(), scope });
  const handler = once((request, reply) => {
    shop.placeOrder(request.tx, 'tea');
    return answer(reply, request);
  });
  return { shop, send: await client(app.post('/', route, handler)) };
}

test.each([
  ['a returned value', () => ({ id: 1 }), 200, '{"id":1}'],
  ['return reply.send()', async (reply) => reply.code(201).send('a'), 201, 'a'],
  ['send without return', async (reply) => void reply.send('a'), 200, 'a'],
  ['a later callback', (reply) => void setImmediate(() => reply.send('a')), 200, 'a'],
  ['a callback and return reply', async (r) => setImmediate(() => r.send('a')) && r, 200, 'a'],
  ['returning nothing', async (reply) => void reply.code(204), 204, ''],
  ['redirect', (reply) => reply.redirect('/orders/1', 303), 303, ''],
  ['two answers', (reply) => void reply.send('a').code(500).send('bb'), 200, 'a'],
])('an answer by %s is stored and replayed', async (_name, answer, status, text) => {
  await expectStoredAndReplayed(await answering(answer), { status, text });
});

test.each([
  ['a stream', () => Readable.from(['a']), 500, /stream cannot be replayed/],
  ['a hijacked reply', (reply) => reply.hijack(), 500, /before the commit/],
  ['a write to the raw reply', (reply) => void reply.raw.end('a'), 500, /before the commit/],
  ['a sent error', (reply) => void reply.code(404).send(new Error('none')), 404, /none/],
  ['a thrown object', () => Promise.reject({ statusCode: 418, message: 'pot' }), 418, /pot/],
  ['a value that JSON cannot hold', () => ({ id: 1n }), 500, /BigInt/],
])('%s rolls back', async (_name, answer, status, message) => {
  const { shop, send } = await answering(answer);
  expect(await send()).toMatchObject({ status, text: expect.stringMatching(message) });
  expect([await shop.items(), await shop.keys()]).toEqual([[], []]);
});

test('what the response schema and the hooks hide is neither stored nor replayed', async () => {
  const response = { 200: { type: 'object', properties: { id: {}, note: {} } } };
  const { shop, send } = await answering(() => ({ id: 1, note: 'hush', password: 'hush' }), {
    route: { schema: { response }, preSerialization: async (_q, _r, { note, ...rest }) => rest },
    before: (app) => app.addHook('onSend', async (_request, _reply, text) => `[${text}]`),
  });
  expect([(await send()).text, (await send()).text]).toEqual(['[{"id":1}]', '[{"id":1}]']);
  const [{ body }] = await shop.select('select body from idempotency_keys');
  expect(String(body)).toBe('[{"id":1}]');
});

test('the fingerprint is taken before validation fills in defaults', async () => {
  const body = { type: 'object', properties: { count: { default: 1 } } };
  const { send } = await answering((_reply, { body }) => body, { route: { schema: { body } } });
  expect((await send(post({}))).text).toBe('{"count":1}');
  expect((await send(post({ count: 1 }))).status).toBe(409);
});

test('a route out of reach of the hooks fails before it runs', async () => {
  const shop = await openShop('sqlite');
  const app = newFastify();
  let once;
  await app.register(async (inner) => {
    once = fastifyOnce(inner, { idempotency: shop.instance(), scope });
  });
  app.post(
    '/',
    once(({ tx }) => shop.placeOrder(tx, 'tea')),
  );
  expect((await (await client(app))()).text).toMatch(/outside the Fastify instance/);
  expect(await shop.items()).toEqual([]);
});

test('reply.once runs an operation, and other routes ignore keys', async () => {
  const shop = await openShop('sqlite');
  const idempotency = shop.instance();
  const order = idempotency.batchHandler(eachOf(shop.placeOrder));
  const app = newFastify();
  app.addContentTypeParser('text/csv', (_request, stream, done) => done(null, stream));
  await app.register(fastifyIdempotency, { idempotency, scope, profile: 'ietf' });
  app.post('/', (request, reply) => reply.once(order, request.body.item));
  const send = await client(app.post('/upload', () => 'taken'));
  const [first, repeat] = [await send(post({ item: 'tea' })), await send(post({ item: 'tea' }))];
  expect(repeat).toMatchObject({ status: 201, text: first.text });
  expect(repeat.headers.get('idempotent-replayed')).toBe('true');
  expect((await send(post({ item: 'jam' }))).status).toBe(422);
  const upload = post('a,b', 'k', { 'content-type': 'text/csv' });
  expect((await send(upload, '/upload')).text).toBe('taken');
  expect(await shop.items()).toEqual(['tea']);
});
