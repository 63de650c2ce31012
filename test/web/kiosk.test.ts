import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { accessibilityFaults, button, see, withBrowser } from './browsing.ts';
import { scan, startSmallLibrary, verdict } from './small-library.ts';

describeInBrowser('the kiosk', () => {
  const open = withBrowser();

  async function startKiosk() {
    const library = await startSmallLibrary();
    const proxy = await startFaultProxy(library.url);
    const page = await open(library, '/desk', { as: library.admin, via: proxy });
    await page.getByRole('link', { name: 'Kiosk' }).click();
    await button(page, 'Start the kiosk').click();
    await see(page, 'Scan your card to borrow');
    return { library, proxy, page };
  }

  test('lends to the card that was scanned, forgets it, and takes books back', async () => {
    const { library, page } = await startKiosk();
    await scan(page, 'M1', 'B1', 'B2');
    await see(verdict(page), /Enjoy it!\s*Matilda/);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.clock.fastForward('00:21');
    await see(page, 'Scan your card to borrow');
    expect(await page.locator('body').innerText()).not.toMatch(/Ada|Matilda/);
    await scan(page, 'B3');
    await see(verdict(page), 'Scan your card first');
    await scan(page, 'B1');
    await see(verdict(page), /^Returned/);
    expect(await library.loans()).toEqual(['B1 M1 returned', 'B2 M1']);
  });

  test("a card that it cannot read ends the last reader's turn", async () => {
    const { library, page } = await startKiosk();
    await scan(page, 'M1', 'M999', 'B1');
    await see(verdict(page), 'Scan your card first');
    expect(await library.loans()).toEqual([]);
  });

  test('asks about a code that is both a card and a barcode', async () => {
    const { library, page } = await startKiosk();
    await library.member({ name: 'Card Twelve', card: '12' });
    await library.book({ barcode: '12' });
    await scan(page, '12');
    await button(page, 'My card').click();
    await see(verdict(page), 'Hello, Card Twelve');
    await scan(page, '12');
    await button(page, 'A book').click();
    await see(verdict(page), 'Enjoy it!');
    expect(await library.loans()).toEqual(['12 12']);
  });

  test("passing that question over ends the last reader's turn", async () => {
    const { library, page } = await startKiosk();
    await library.member({ card: '12' });
    await library.book({ barcode: '12' });
    await scan(page, 'M1', '12', 'B1');
    await see(verdict(page), 'Scan your card first');
    expect(await library.loans()).toEqual([]);
  });

  test('a renewal whose answer was lost counts once when it is asked for again', async () => {
    const { library, proxy, page } = await startKiosk();
    await library.lend('M1', 'B1');
    const lost = proxy.truncateReply('POST /kiosk/renewals', { times: Infinity });
    await scan(page, 'M1', 'B1');
    await button(page, 'Renew it').click();
    await see(verdict(page), 'No answer came');
    lost.cancel();
    await scan(page, 'B1');
    await button(page, 'Renew it').click();
    await see(verdict(page), /^Renewed/);
    expect(await library.rows('select renewals from loans')).toEqual([{ renewals: 1 }]);
  });

  test('leads to no other page, and keeps nothing of the desk', async () => {
    const { page } = await startKiosk();
    await page.goto('/app/desk');
    await see(page, 'Scan your card to borrow');
    expect(await page.getByRole('link').count()).toBe(0);
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/M1|Admin/);
    expect(await page.evaluate(async () => (await fetch('/members')).status)).toBe(403);
  });
});
