import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

export const KOREA_KEY = 'sample-key-for-tests';
export const COVER = Buffer.from('\xff\xd8\xff sample cover', 'latin1');

/** Sample records, under ISBNs that are valid but stand for no book in particular. */
export const ISBNS = {
  english: '9781234567897',
  korean: '9791100000007',
  koreanSet: '9791100000014',
  unknown: '9780000000002',
};

/** A loopback server that keeps each request's URL. Replace `answer` to make it misbehave. */
export async function startMock(answer) {
  const mock = { url: '', requests: [], userAgents: [], answer, close };
  const server = createServer((request, response) => {
    const url = new URL(request.url, mock.url);
    mock.requests.push(url);
    mock.userAgents.push(request.headers['user-agent']);
    mock.answer(url, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mock.url = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
  function close() {
    server.close().closeAllConnections();
  }
  onTestFinished(close);
  return mock;
}

export const sendJson = (response, body) =>
  response.setHeader('content-type', 'application/json').end(JSON.stringify(body));

/** The Books API, with `jscmd=data`. Its covers answer with a redirect. */
function openLibrary({ origin, pathname, searchParams: query }, response) {
  if (pathname === '/b/id/1-M.jpg') return response.writeHead(302, { location: '/1.jpg' }).end();
  if (pathname === '/1.jpg') return response.end(COVER);
  if (`${pathname} ${query.get('format')} ${query.get('jscmd')}` !== '/api/books.json json data') {
    return response.writeHead(404).end();
  }
  const key = `ISBN:${ISBNS.english}`;
  const edition = {
    key: '/books/OL1M',
    title: 'Sample Tides',
    subtitle: 'A Field Guide',
    authors: [{ url: '/authors/OL1A', name: 'Sample Author' }, { name: 'Second Author' }],
    publishers: [{ name: 'Sample Press' }],
    publish_date: 'March 5, 2009',
    subjects: [{ name: 'Tides' }, { name: 'Seashore' }],
    classifications: { dewey_decimal_class: ['551.46/4'] },
    cover: { small: `${origin}/b/id/1-S.jpg`, medium: `${origin}/b/id/1-M.jpg` },
  };
  return sendJson(response, query.get('bibkeys') === key ? { [key]: edition } : {});
}

/** The ISBN bibliography (SEOJI), which reports errors under status 200. */
function korea({ origin, pathname, searchParams: query }, response) {
  if (pathname === '/cover.jpg') return response.end(COVER);
  if (pathname !== '/seoji/SearchApi.do') return response.writeHead(404).end();
  const refuse = (ERR_CODE) =>
    sendJson(response, { RESULT: 'ERROR', ERR_CODE, ERR_MESSAGE: '오류' });
  if (query.get('cert_key') !== KOREA_KEY) return refuse('011');
  if (!['result_style', 'page_no', 'page_size'].every((name) => query.has(name)))
    return refuse('012');
  const volume = {
    ...{ TITLE: '견본 바다', VOL: '2', AUTHOR: '견본 지음', PUBLISHER: '견본사', KDC: '813.7' },
    ...{ EA_ISBN: ISBNS.korean, SET_ISBN: ISBNS.koreanSet, TITLE_URL: `${origin}/cover.jpg` },
    ...{ PUBLISH_PREDATE: '20140519', REAL_PUBLISH_DATE: '', SUBJECT: '8' },
  };
  const docs = [ISBNS.korean, ISBNS.koreanSet].includes(query.get('isbn')) ? [volume] : [];
  return sendJson(response, { TOTAL_COUNT: String(docs.length), PAGE_NO: '1', docs });
}

/** Both services, and the `lookup` option that leads a library to them. */
export async function startLookupMocks() {
  const mocks = { openLibrary: await startMock(openLibrary), korea: await startMock(korea) };
  return { ...mocks, lookup: { openLibraryUrl: mocks.openLibrary.url, koreaUrl: mocks.korea.url } };
}
