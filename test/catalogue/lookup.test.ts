import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { startLibrary } from '../support/library.ts';
import {
  ISBNS,
  KOREA_KEY,
  sendJson,
  startLookupMocks,
  startMock,
} from '../support/lookup-mocks.ts';

async function connectedLibrary(options = {}) {
  const mocks = await startLookupMocks();
  const library = await startLibrary('sqlite', { lookup: { ...mocks.lookup, ...options } });
  async function lookUp(isbn) {
    const { id } = (await library.admin.post('/intake', { isbn, separate: true })).body;
    return library.admin.post(`/intake/${id}/lookup`);
  }
  const configure = (settings, more) => library.admin.patch('/settings/lookup', settings, more);
  return { ...library, ...mocks, lookUp, configure };
}

test('a Korean ISBN goes to the National Library once there is a key, and no other does', async () => {
  const { lookUp, configure, korea, openLibrary } = await connectedLibrary();
  expect((await lookUp(ISBNS.korean)).body.status).toBe('not-found');
  await configure({ apiKey: ` ${KOREA_KEY} ` }, {});
  expect((await lookUp(ISBNS.english)).body.source).toBe('open-library');
  expect(korea.requests).toEqual([]);

  expect((await lookUp(ISBNS.korean)).body).toMatchObject({
    ...{ status: 'found', source: 'national-library-of-korea', coverId: expect.any(Number) },
    ...{ title: '견본 바다', volume: '2', author: '견본 지음', year: 2014, callNumber: '813.7' },
  });
  expect((await lookUp(ISBNS.koreanSet)).body).toMatchObject({ title: '견본 바다', volume: null });
  expect(openLibrary.requests.join()).not.toContain(KOREA_KEY);
});

test('the API key can be set, kept and removed, but never read', async () => {
  const { admin, configure, snapshot, logged } = await connectedLibrary();
  const saved = await configure({ apiKey: KOREA_KEY }, { key: 'k' });
  expect(saved.body).toEqual({ openLibrary: true, hasApiKey: true });
  await admin.put('/settings/lookup', { openLibrary: false });
  expect((await admin.get('/settings/lookup')).body).toEqual({
    openLibrary: false,
    hasApiKey: true,
  });

  const { settings, ...otherTables } = await snapshot();
  expect(JSON.stringify(settings)).toContain(KOREA_KEY);
  expect(JSON.stringify([otherTables, logged])).not.toContain(KOREA_KEY);
  expect((await configure({ apiKey: null }, {})).body.hasApiKey).toBe(false);
});

test('a refused key is reported as that, not as an unknown book', async () => {
  const { lookUp, configure } = await connectedLibrary();
  await configure({ apiKey: 'wrong-key' }, {});
  const answer = await lookUp(ISBNS.korean);
  expect(outcome(answer)).toBe('424 LOOKUP_KEY_REFUSED');
  expect(answer.text).not.toContain('wrong-key');
});

test('with every service switched off, nothing is asked', async () => {
  const { lookUp, configure, openLibrary } = await connectedLibrary();
  await configure({ openLibrary: false }, {});
  expect(outcome(await lookUp(ISBNS.english))).toBe('409 LOOKUP_OFF');
  expect(openLibrary.requests).toEqual([]);
});

test('offline, the message says so, and the entry can be typed by hand', async () => {
  const { lookUp, admin, openLibrary } = await connectedLibrary();
  openLibrary.answer = (_url, response) => response.destroy();
  const answer = await lookUp(ISBNS.english);
  expect(outcome(answer)).toBe('424 LOOKUP_OFFLINE');
  expect(answer.body.detail).toMatch(/Open Library cannot be reached.*offline.*by hand/);
  await admin.patch('/intake/1', { title: 'Typed' });
  expect(outcome(await admin.post('/intake/accept', { ids: [1] }))).toBe('200');
});

test.each([
  ['never answers', () => {}],
  ['stops halfway', (_url, response) => response.write('{')],
])('a service that %s runs out of time', async (_name, answer) => {
  const { lookUp, openLibrary } = await connectedLibrary({ timeoutMs: 100 });
  openLibrary.answer = answer;
  expect(outcome(await lookUp(ISBNS.english))).toBe('424 LOOKUP_TIMED_OUT');
});

test.each([
  ['an error', (_url, response) => response.writeHead(503).end()],
  ["a network's sign-in page", (_url, response) => response.end('<html>Sign in</html>')],
  ['another shape', (_url, response) => sendJson(response, { x: { authors: 7 } })],
  ['too much', (_url, response) => sendJson(response, { x: { title: 'x'.repeat(3e6) } })],
  ['endless redirects', (_url, response) => response.writeHead(302, { location: '/' }).end()],
])('an answer of %s leaves the entry as it was', async (_name, answer) => {
  const { lookUp, admin, openLibrary } = await connectedLibrary();
  openLibrary.answer = answer;
  expect(outcome(await lookUp(ISBNS.english))).toBe('424 LOOKUP_FAILED');
  expect((await admin.get('/intake/1')).body).toMatchObject({ status: 'new', title: null });
});

test('a cover on another site is not fetched, and unstorable text is cleaned', async () => {
  const { lookUp, admin, openLibrary } = await connectedLibrary();
  const elsewhere = await startMock((_url, response) => response.end());
  for (const medium of [`${elsewhere.url}/c.jpg`, '/moved']) {
    const edition = { title: `A\0B${'x'.repeat(3000)}`, cover: { medium } };
    openLibrary.answer = ({ pathname }, response) =>
      pathname === '/moved'
        ? response.writeHead(302, { location: elsewhere.url }).end()
        : sendJson(response, { [`ISBN:${ISBNS.english}`]: edition });
    const { body } = await lookUp(ISBNS.english);
    expect(body).toMatchObject({ title: `A B${'x'.repeat(1997)}`, coverId: null });
    expect(outcome(await admin.put(`/intake/${body.id}`, body))).toBe('200');
  }
  expect(elsewhere.requests).toEqual([]);
});

test('Open Library is told which program asks, and where the library is', async () => {
  const { admin, lookUp, openLibrary } = await connectedLibrary();
  await lookUp(ISBNS.unknown);
  await admin.patch('/settings', { publicUrl: 'https://library.example' });
  await lookUp(ISBNS.unknown);
  expect(openLibrary.userAgents.map((agent) => agent.replace(/\d+\.\d+\.\d+/, 'N'))).toEqual([
    'Lendonce/N (library lending system)',
    'Lendonce/N (library lending system; +https://library.example)',
  ]);
});
