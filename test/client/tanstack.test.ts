import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { startLibrary } from '../support/library.ts';
import { useBrowser } from './browser-setup.ts';
import { bundled } from './bundle.ts';
import { keysSentThrough, tokenOf } from './library-setup.ts';
import { blocksOf } from './readme.ts';
import { startStub } from './stub-server.ts';

const APP = `
  ${blocksOf('tsx')[0]}
  import { ApiHandler as Handler } from '@lendonce/client';
  import { openOutbox } from '@lendonce/client/outbox';
  import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
  import { createRoot } from 'react-dom/client';

  const { host, token, bookId, component } = JSON.parse(document.body.dataset.settings);
  const api = (window.api = new Handler({ host, token, user: 'ann', idempotent: true }));
  const outbox = await openOutbox({ api, user: 'ann' });
  const Component = { Borrow, BorrowDurably }[component];
  const queries = new QueryClient({ defaultOptions: { mutations: { retryDelay: 1 } } });
  createRoot(document.querySelector('main')).render(
    <QueryClientProvider client={queries}>
      <Component api={api} outbox={outbox} bookId={bookId} />
    </QueryClientProvider>,
  );
`;

/** Stands before the server, and adds the README's CORS headers and no others. */
async function startCorsGateway(target, pageOrigin) {
  const lines = blocksOf('http')[0].replace('https://app.example', pageOrigin).trim();
  const cors = Object.fromEntries(lines.split(/\r?\n/).map((line) => line.split(': ')));
  const gateway = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    if (method === 'OPTIONS') return outgoing.writeHead(204, cors).end();
    const forwarded = request(target + url, { method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, { ...answer.headers, ...cors }));
    });
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(gateway.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void gateway.close());
  return `http://127.0.0.1:${gateway.address().port}`;
}

describeInBrowser("the README's TanStack Query recipe, across origins", () => {
  const openProfile = useBrowser();
  let script;

  async function setUp(component) {
    script ??= await bundled(APP, { format: 'esm', minify: true });
    const library = await startLibrary('sqlite');
    const site = await startStub();
    const origin = `http://${site.host}`;
    const proxy = await startFaultProxy(await startCorsGateway(library.url, origin));
    const bookId = (await library.book()).id;
    const settings = { host: proxy.url, token: tokenOf(library.admin), bookId, component };
    const html = `<body data-settings='${JSON.stringify(settings)}'><main></main>
      <script type="module" src="/app.js"></script>`;
    site.routes['GET /'] = () => [200, html, { 'content-type': 'text/html' }];
    site.routes['GET /app.js'] = () => [200, script, { 'content-type': 'text/javascript' }];
    const page = await (await openProfile()).newPage();
    await page.goto(origin);
    return {
      library,
      proxy,
      page,
      bookId,
      click: () => page.getByRole('button').click(),
      shown: () => expect.poll(() => page.getByRole('status').textContent()),
      keys: () => keysSentThrough(proxy, 'POST /loans'),
      loans: () => library.rows('select id from loans'),
    };
  }

  test("TanStack's retries, and a click after they ran out, have one key", async () => {
    const { proxy, click, shown, keys, loans } = await setUp('Borrow');
    proxy.truncateReply('POST /loans', { times: 6 });
    await click();
    await shown().toContain('No definite answer');
    await click();
    await shown().toBe(`Loan ${(await loans())[0].id}`);
    expect([keys().length, new Set(keys()).size]).toEqual([7, 1]);
  });

  test('a refusal is shown and not retried, and the next click is a new write', async () => {
    const { library, bookId, click, shown, keys } = await setUp('Borrow');
    const other = await library.member();
    const loan = await other.post('/loans', { bookId });
    const { detail, title } = (await library.admin.post('/loans', { bookId })).body;
    await click();
    await shown().toBe(detail ?? title);
    await other.post(`${loan.headers.location}/return`);
    await click();
    await shown().toMatch(/^Loan \d+$/);
    expect([keys().length, new Set(keys()).size]).toEqual([2, 2]);
  });

  test('a mutation that uses the outbox is finished after a reload', async () => {
    const { proxy, page, click, shown, keys, loans } = await setUp('BorrowDurably');
    const held = proxy.holdReply('POST /loans');
    await click();
    await held.reached;
    await page.reload();
    await shown().toBe('sent');
    expect([keys().length, new Set(keys()).size, (await loans()).length]).toEqual([2, 1, 1]);
  });

  test('the listed headers let everything through that the client sends and reads', async () => {
    const { proxy, page, shown } = await setUp('Borrow');
    await shown().toBe('');
    proxy.truncateReply(/^PATCH/);
    const seen = await page.evaluate(async () => {
      await api.init({ csrfToken: 'sample' });
      const draft = api.create({ title: 'Greek Lessons' });
      const created = await draft.save('/books');
      draft.data.callNumber = '895.7';
      const { replayed } = await draft.save(undefined, { backoffMs: 1 });
      await draft.save();
      await draft.remove();
      return [created.headers.has('location'), replayed, api.retentionSeconds];
    });
    expect(seen).toEqual([true, true, 7 * 86_400]);
    expect(proxy.sent.find((chunk) => chunk.startsWith('PUT'))).toMatch(/^if-match: /im);
  });
});
