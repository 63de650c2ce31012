import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { button, PHONE, see, settled, withBrowser } from './browsing.ts';
import { startSmallLibrary } from './small-library.ts';

/** Taps a button. The result checks that no button has come to overlap it, and no row has moved. */
async function tapAndWatch(target) {
  const page = target.page();
  await settled(page);
  await target.click({ trial: true });
  const spot = await target.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return { left, right, top: top + scrollY, bottom: bottom + scrollY };
  });
  const rows = () =>
    page.evaluate(() =>
      [
        ...document.querySelectorAll(
          'section[aria-label="On loan"] li, section[aria-label="Holds"] li',
        ),
      ].map(
        (row) =>
          `${row.querySelector('a').textContent} ${row.offsetHeight} ${Math.round(row.getBoundingClientRect().top + scrollY)}`,
      ),
    );
  const before = await rows();
  await target.tap();
  return async function expectStill(outcome) {
    await see(page, outcome);
    await settled(page);
    const there = await page.evaluate(
      ({ left, right, top, bottom }) =>
        [...document.querySelectorAll('main button[data-writes]')]
          .filter((other) => {
            const box = other.getBoundingClientRect();
            return (
              box.left < right &&
              left < box.right &&
              box.top + scrollY < bottom &&
              top < box.bottom + scrollY
            );
          })
          .map((other) => other.textContent),
      spot,
    );
    expect(there).toEqual([]);
    expect(await rows()).toEqual(before);
  };
}

describeInBrowser("under a reader's finger", () => {
  const open = withBrowser();

  /** Ada has two loans, a ready hold and a waiting one. */
  async function openAsAda(path) {
    const library = await startSmallLibrary();
    const { ada, admin } = library;
    const emma = await library.book({ title: 'Emma', barcode: 'B4' });
    for (const barcode of ['B1', 'B2']) await ada.post('/loans', { barcode });
    for (const { titleId } of [emma, library.almond]) await ada.post('/holds', { titleId });
    await admin.post('/desk/returns', { barcode: 'B4' });
    const proxy = await startFaultProxy(library.url);
    const page = await open(library, path, { as: ada, via: proxy, ...PHONE });
    return { library, proxy, page };
  }

  test.each([
    ['/b/B4', 'Borrow', 'POST /loans', 'You have this book'],
    ['/b/B4', 'Cancel the hold', 'DELETE /holds', 'The hold is cancelled'],
    ['/b/B1', 'Return', 'POST /loans', 'Returned. Thank you!'],
    ['/shelf', 'Borrow', 'POST /loans', 'Borrowed. It is due'],
    ['/shelf', 'Return', 'POST /loans', 'Returned. Thank you!'],
    ['/shelf', 'Renew', 'POST /loans', 'Renewed until'],
    ['/shelf', 'Cancel the hold', 'DELETE /holds', 'The hold is cancelled'],
  ])(
    'on %s, %s gives way to its result, after a lost reply and a reload',
    async (path, name, request, outcome) => {
      const { library, proxy, page } = await openAsAda(path);
      library.passMinutes(24 * 60);
      const lost = proxy.truncateReply(request, { times: Infinity });
      const expectStill = await tapAndWatch(button(page, name).first());
      await expectStill(outcome);
      lost.cancel();
      await page.reload();
      await expectStill(outcome);
    },
  );

  test('a notice that a return settles keeps its room, and Undo works after a reload', async () => {
    const { library, page } = await openAsAda('/account');
    await library.admin.patch('/rules/default', { maxLoans: 2 });
    await page.goto('/app/shelf');
    await (await tapAndWatch(button(page, 'Return').first()))('That is settled now');
    await page.reload();
    await (await tapAndWatch(button(page, 'Undo')))('on loan to you again');
    expect(await library.loans()).toEqual(['B1 M1', 'B2 M1']);

    await (await tapAndWatch(button(page, 'Cancel the hold').first()))('The hold is cancelled');
    await (await tapAndWatch(button(page, 'Undo')))('Ready to collect until');
    expect((await library.ada.get('/holds?status=ready')).body.items).toHaveLength(1);
  });

  test("no other button takes Borrow's place while the title is ahead of the shelf", async () => {
    const { library, proxy, page } = await openAsAda('/account');
    await library.book({ title: 'Momo', barcode: 'B5' });
    await page.goto('/app/b/B5');
    await settled(page);
    proxy.truncateReply('POST /loans', { times: Infinity });
    const shelf = proxy.holdReply('GET /me/shelf', { times: Infinity });
    await button(page, 'Borrow').tap();
    await see(page, 'On loan or on hold');
    expect(await button(page, 'Place a hold').count()).toBe(0);
    shelf.release();
    await see(page, 'You have this book');
  });

  test('a lost answer in My books names its book', async () => {
    const { proxy, page } = await openAsAda('/shelf');
    proxy.truncateReply('POST /loans', { times: Infinity });
    await button(page, 'Return').first().tap();
    await see(page, 'Return · Human Acts · My books');
  });

  test('Place a hold gives way to its result', async () => {
    const library = await startSmallLibrary();
    await library.lend('M2', 'B1');
    const page = await open(library, '/b/B1', { as: library.ada, ...PHONE });
    const expectStill = await tapAndWatch(button(page, 'Place a hold'));
    await expectStill('You are next');
    await page.reload();
    await expectStill('You are in the queue');
  });
});
