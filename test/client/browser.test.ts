import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { PLAIN_HOST, useBrowser } from './browser-setup.ts';
import { bundled } from './bundle.ts';
import { PASSWORD, startFaultyLibrary } from './library-setup.ts';

const PAGE_SCRIPT = `
  import { ApiHandler } from '@lendonce/client';
  import { openOutbox } from '@lendonce/client/outbox';

  window.ApiHandler = ApiHandler;
  window.signIn = async (username) => {
    const api = new ApiHandler();
    await api.init({ csrfUrl: '/csrf' });
    return api.post('/login', { username, password: '${PASSWORD}' });
  };
  window.start = async (user) => {
    const api = new ApiHandler();
    await api.init({ csrfUrl: '/csrf', user });
    window.outbox = await openOutbox({ api, user, backoffMs: 20 });
  };
`;

const entriesIn = (tab) => tab.evaluate(() => outbox.entries());
const untilSent = (tab, count) =>
  expect
    .poll(async () => (await entriesIn(tab)).map(({ state }) => state))
    .toEqual(Array(count).fill('sent'));

describeInBrowser('the client in a page on plain HTTP', () => {
  const openProfile = useBrowser();

  /** Ann is signed in, and each tab has her outbox open. */
  async function setUp() {
    const setting = await startFaultyLibrary();
    const notes = await setting.notebook();
    const profile = await openProfile();
    await profile.addInitScript(await bundled(PAGE_SCRIPT));
    // An empty page of the server's origin, with no script or policy of its own.
    setting.proxy.turnAway('GET /blank', { status: 200, times: Infinity });
    async function load(tab, user = setting.ann) {
      await tab.goto(`http://${PLAIN_HOST}:${setting.proxy.port}/blank`);
      await tab.evaluate((id) => start(id), user.id);
      return tab;
    }
    const newTab = async (user) => load(await profile.newPage(), user);
    const tab = await newTab();
    await tab.evaluate(() => signIn('ANN'));
    const add = (tab, text) =>
      tab.evaluate(
        ([path, text]) => outbox.add('POST', path, { body: { text } }),
        [notes.path, text],
      );
    const noteKeys = () => setting.keysSent(`POST ${notes.path}`);
    return { ...setting, ...notes, tab, load, newTab, add, noteKeys };
  }

  test('a page without randomUUID saves with the CSRF token of its meta element', async () => {
    const { tab, proxy, bookPath, storedBook, keysSent } = await setUp();
    expect(await tab.evaluate(() => [typeof crypto.randomUUID, typeof navigator.locks])).toEqual([
      'undefined',
      'undefined',
    ]);
    proxy.truncateReply('PATCH');
    const { key, replayed } = await tab.evaluate(async (path) => {
      document.head.innerHTML = `<meta name="_csrf" content="${(await signIn('ANN')).csrfToken}">`;
      const api = new ApiHandler({ idempotent: true, backoffMs: 1 });
      await api.init({ csrfSelector: 'meta[name="_csrf"]' });
      const book = await api.get(path);
      book.data.callNumber = '813.7';
      return book.save(path);
    }, bookPath);
    expect([replayed, keysSent('PATCH')]).toEqual([true, [key, key]]);
    expect(await storedBook()).toMatchObject({ callNumber: '813.7' });
  });

  test('after a reload between send and reply, the same key and bytes go again', async () => {
    const { tab, proxy, path, texts, load, noteKeys } = await setUp();
    const held = proxy.holdReply(`POST ${path}`);
    const { key } = await tab.evaluate((path) => {
      const body = new Blob(['{ "text":  "소년" }'], { type: 'application/json' });
      return outbox.add('POST', path, { body });
    }, path);
    await held.reached;
    await untilSent(await load(tab), 1);
    expect(await entriesIn(tab)).toMatchObject([{ key, result: { status: 201, replayed: true } }]);
    expect(noteKeys()).toEqual([key, key]);
    const wire = Buffer.from(proxy.sent.join(''), 'latin1').toString();
    expect(wire.match(/\{ "text": {2}"소년" \}/g)).toHaveLength(2);
    expect(await texts()).toEqual(['소년']);
    expect(await entriesIn(await load(tab))).toEqual([]);
  });

  test('two tabs share a queue whose replay fails midway: each entry counts once', async () => {
    const { tab, newTab, proxy, add, texts, noteKeys } = await setUp();
    const tabs = [tab, await newTab()];
    proxy.setOffline(true);
    const wanted = ['one', 'two', 'three', 'four', 'five', 'six'];
    const keys = [];
    for (const [index, text] of wanted.entries()) keys.push((await add(tabs[index % 2], text)).key);
    proxy.truncateReply(keys[2]);
    proxy.turnAway(keys[3]);
    proxy.setOffline(false);
    await Promise.all(tabs.map((tab) => tab.evaluate(() => outbox.flush())));
    for (const tab of tabs) await untilSent(tab, wanted.length);
    expect(await texts()).toEqual(wanted);
    expect(noteKeys().map((key) => keys.indexOf(key))).toEqual([0, 1, 2, 2, 3, 3, 4, 5]);
  });

  test('a tab leaves the queue to one that is sending, until that one is closed', async () => {
    const { tab, newTab, proxy, path, add, texts, noteKeys } = await setUp();
    const held = proxy.holdReply(`POST ${path}`);
    await add(tab, 'one');
    await held.reached;
    const other = await newTab();
    await add(other, 'two');
    await other.evaluate(() => outbox.flush());
    expect(noteKeys()).toHaveLength(1);
    await tab.close();
    await untilSent(other, 2);
    expect(await texts()).toEqual(['one', 'two']);
  });

  test("the next user's tab neither shows nor sends a write that is unknown", async () => {
    const { tab, newTab, load, proxy, ann, bob, path, add, texts, noteKeys } = await setUp();
    const held = proxy.holdReply(`POST ${path}`);
    await add(tab, 'from Ann');
    await held.reached;
    const bobs = await newTab(bob);
    await bobs.evaluate(() => signIn('BOB'));
    await load(tab, ann);
    await expect.poll(async () => (await entriesIn(tab))[0].error?.reason).toBe('user-changed');
    expect([await entriesIn(bobs), noteKeys().length]).toEqual([[], 1]);
    await tab.evaluate(() => signIn('ANN').then(outbox.flush));
    await untilSent(tab, 1);
    expect(await texts()).toEqual(['from Ann']);
  });
});
