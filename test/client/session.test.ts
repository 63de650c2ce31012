import { expect, onTestFinished, test, vi } from 'vitest';
import { DROP, failureOf, startStub } from './stub-server.ts';

const csrfTokens = (stub) => stub.seen.map(({ headers }) => headers['x-csrf-token']);

function stubDocument(document) {
  vi.stubGlobal('document', document);
  onTestFinished(() => void vi.unstubAllGlobals());
  return document;
}

async function withCsrfUrl(...answers) {
  const stub = await startStub(...answers);
  const session = { issued: 0, memberId: 1 };
  stub.routes['GET /csrf'] = () => [200, { ...session, token: `t${++session.issued}` }];
  const api = stub.client();
  await api.init({ csrfUrl: '/csrf' });
  return { stub, session, api };
}

test('a CSRF token goes with writes only', async () => {
  const stub = await startStub();
  const api = stub.client();
  await api.init({ csrfToken: 'abc' });
  await api.post('/a');
  await api.get('/a');
  expect(csrfTokens(stub)).toEqual(['abc', undefined]);
});

test('a CSRF cookie is read at each write', async () => {
  const page = stubDocument({ cookie: 'my-xsrf=no; xsrf=a%3D; other=1' });
  const stub = await startStub();
  const api = stub.client();
  await api.init({ csrfCookie: 'xsrf' });
  await api.post('/a');
  page.cookie = 'xsrf=b';
  await api.post('/a');
  expect(csrfTokens(stub)).toEqual(['a=', 'b']);
});

test('a page without the CSRF element is reported by init()', async () => {
  stubDocument({ querySelector: () => null });
  await expect((await startStub()).client().init()).rejects.toThrow('No CSRF token');
});

test('each retry takes a fresh token from csrfUrl', async () => {
  const { stub, api } = await withCsrfUrl(DROP, DROP);
  await api.post('/a');
  expect(csrfTokens(stub)).toEqual(['t1', 't2', 't3']);
});

test('a write with `key: false` takes a fresh token, and is sent once', async () => {
  const { stub, api } = await withCsrfUrl([403, { code: 'CSRF_INVALID' }]);
  expect((await failureOf(api.post('/a', {}, { key: false }))).outcome).toBe('refused');
  expect(csrfTokens(stub)).toEqual(['t2']);
});

test('a stale token is renewed', async () => {
  const { stub, api } = await withCsrfUrl([403, { code: 'CSRF_INVALID' }]);
  await api.post('/a');
  expect(csrfTokens(stub)).toEqual(['t1', 't2']);
});

test('a stale token is not renewed into the session of someone else', async () => {
  const { stub, session, api } = await withCsrfUrl([403, { code: 'CSRF_INVALID' }]);
  session.memberId = 2;
  const error = await failureOf(api.post('/a'));
  expect(error).toMatchObject({ reason: 'user-changed', triedAt: undefined });
  expect(stub.seen).toHaveLength(1);
});

test.each([
  ['goes on with a renewed token where the user is named', 'ann', 'committed', 2],
  ['stops at a changed token where nothing names the user', undefined, 'user-changed', 1],
])('a retry %s', async (_name, user, end, sent) => {
  const stub = await startStub(DROP);
  let issued = 0;
  const api = stub.client({ user, token: () => `t${++issued}` });
  const { reason, outcome } = await api.request('POST', '/a').catch((error) => error);
  expect(reason ?? outcome).toBe(end);
  const tokens = stub.seen.map(({ headers }) => headers.authorization);
  expect(tokens).toEqual(['Bearer t1', 'Bearer t2'].slice(0, sent));
});

test("a new call with the caller's own key counts as a retry", async () => {
  const stub = await startStub(DROP, [401, {}]);
  let user = 'ann';
  const api = stub.client({ user: () => user, retries: 0 });
  const post = () => failureOf(api.post('/a', {}, { key: 'k' }));
  await post();
  expect((await post()).outcome).toBe('unknown');
  user = 'bob';
  expect((await post()).reason).toBe('user-changed');
});

test('retry() of a write that is settled already is still bound to its user', async () => {
  const stub = await startStub(DROP);
  let user = 'ann';
  const error = await failureOf(stub.client({ user: () => user, retries: 0 }).post('/a'));
  await error.retry();
  user = 'bob';
  expect((await failureOf(error.retry())).reason).toBe('user-changed');
});

test('a token that is bound to its session spares a pinned write its check, but not a retry', async () => {
  const { stub, session, api } = await withCsrfUrl(DROP);
  await api.init({ csrfUrl: '/csrf', csrfBound: true });
  await api.post('/a', {}, { user: 1 });
  expect(csrfTokens(stub)).toEqual(['t2', 't3']);

  session.memberId = 2;
  await api.post('/a', {}, { user: 2 });
  expect((await failureOf(api.post('/a', {}, { user: 1 }))).reason).toBe('user-changed');
  expect(csrfTokens(stub)).toEqual(['t2', 't3', 't4']);
});
