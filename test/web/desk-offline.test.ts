import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { button, see, settled, signIn, withBrowser } from './browsing.ts';
import { PASSWORD, scan, startSmallLibrary, verdict } from './small-library.ts';

describeInBrowser('the desk without its server', () => {
  const open = withBrowser();

  async function openDesk(library, options = {}) {
    const proxy = await startFaultProxy(library.url);
    const page = await open(library, '/desk', { as: library.admin, via: proxy, ...options });
    await page.waitForFunction(() => localStorage.getItem('lendonce-desk-cards'));
    return { proxy, page };
  }

  test('50 scans on plain HTTP, with a reload in mid-upload, are exactly 50 loans', async () => {
    const library = await startSmallLibrary();
    const barcodes = Array.from({ length: 50 }, (_, index) => `C${index}`);
    for (const barcode of barcodes) await library.book({ barcode });
    const { proxy, page } = await openDesk(library);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);

    proxy.setOffline(true);
    await scan(page, 'M1', ...barcodes.slice(0, 25), 'ㅡ2', ...barcodes.slice(25));
    await see(page, '50 scans waiting');
    expect(await library.loans()).toEqual([]);

    const tenth = proxy.holdReply('"barcode":"C9"');
    proxy.setOffline(false);
    await tenth.reached;
    await page.reload();
    await see(page.getByRole('listitem').filter({ hasText: /Lent/ }), '김민준');
    await page.getByText('Pending').first().waitFor({ state: 'detached' });
    await page.reload();
    await settled(page);

    expect(await library.loans()).toEqual(
      barcodes.map((code, index) => `${code} M${index < 25 ? 1 : 2}`),
    );
    expect(await page.getByText(/waiting|to resolve/).count()).toBe(0);
    expect(await library.faults()).toEqual([]);
  }, 120_000);

  test('cards that scan like each other, or like a barcode, are told apart as when online', async () => {
    const library = await startSmallLibrary();
    for (const card of ['7', '007', '12', '13']) await library.member({ card });
    for (const barcode of ['00012', '13']) await library.book({ barcode });
    await library.lend('M1', '13');
    const { proxy, page } = await openDesk(library);
    proxy.setOffline(true);
    await scan(page, '7', '00012', '007', 'B1', '12', 'B2');
    await page.keyboard.press('F3');
    await scan(page, '13');
    await see(page, '4 scans waiting');
    proxy.setOffline(false);
    await see(verdict(page), /^Returned$/);
    expect(await library.loans()).toEqual(['13 M1 returned', '00012 7', 'B1 007', 'B2 12']);
  });

  test('books after a card that the desk had not heard of never go to the member before', async () => {
    const library = await startSmallLibrary();
    const { proxy, page } = await openDesk(library);
    await library.member({ name: 'New Reader', card: 'M9' });
    proxy.setOffline(true);
    await scan(page, 'M1', 'B1', 'M9', 'B2', 'M2', 'B3');
    await see(page, '4 scans waiting');
    proxy.setOffline(false);
    await see(verdict(page), /^Lent$/);
    expect(await library.loans()).toEqual(['B1 M1', 'B3 M2']);

    await page.getByRole('link', { name: '2 to resolve' }).click();
    await button(page, 'Lend to New Reader').click();
    await expect.poll(library.loans).toEqual(['B1 M1', 'B3 M2', 'B2 M9']);
  });

  test('a reply dropped after the commit leaves one loan, shown as lent', async () => {
    const library = await startSmallLibrary();
    const { proxy, page } = await openDesk(library);
    proxy.truncateReply('POST /desk/checkouts');
    await scan(page, 'M1', 'B1');
    await see(verdict(page), /^Lent$/);
    expect(proxy.sent.filter((chunk) => chunk.startsWith('POST /desk/checkouts'))).toHaveLength(2);
    expect(await library.loans()).toEqual(['B1 M1']);
  });

  test('what is refused or overtaken waits in a list, and can be settled there', async () => {
    const library = await startSmallLibrary();
    await library.lend('M2', 'B1');
    const { proxy, page } = await openDesk(library);
    proxy.setOffline(true);
    await scan(page, 'M1', 'B1', 'B2', 'B3');
    await see(page, '3 scans waiting');
    await page.keyboard.press('F8');
    await see(page, '2 scans waiting');

    library.passMinutes(60);
    await page.clock.setSystemTime(library.services.clock());
    await library.lend('M2', 'B2');
    proxy.setOffline(false);
    await page.getByRole('link', { name: '2 to resolve' }).click();
    await page.reload();
    await see(page, 'This book is already out.');
    expect(await library.loans()).toEqual(['B1 M2', 'B2 M2']);

    await button(page, 'Lend anyway').click();
    await see(page, 'On loan to Ada Sample');
    await button(page, 'Record it now').click();
    await button(page, 'Do it anyway').click();
    await see(page.getByRole('listitem').filter({ hasText: 'Matilda' }), 'Recorded');
    expect(await library.loans()).toEqual(['B1 M2 returned', 'B2 M2 returned', 'B1 M1', 'B2 M1']);
  });

  test('the first scan made offline can be undone, since it never left', async () => {
    const library = await startSmallLibrary();
    const { proxy, page } = await openDesk(library);
    proxy.setOffline(true);
    await scan(page, 'M1', 'B1');
    await see(verdict(page), /^Saved/);
    await page.keyboard.press('F8');
    await see(verdict(page), /^Undone/);
    await scan(page, 'B2');
    proxy.setOffline(false);
    await see(verdict(page), /^Lent/);
    expect(await library.loans()).toEqual(['B2 M1']);
  });

  test('a waiting scan is not sent as someone who has signed in since', async () => {
    const library = await startSmallLibrary();
    const { page } = await openDesk(library);
    await scan(page, 'M1');
    await see(page, 'No books on loan.');
    await signIn(page.context(), page.url(), library, library.helper);
    await scan(page, 'B1');
    await see(page.getByRole('banner'), 'Desk Helper');
    expect(await library.loans()).toEqual([]);

    await signIn(page.context(), page.url(), library, library.admin);
    await page.reload();
    await see(page.getByRole('listitem'), /^Lent$/);
    expect(await library.loans()).toEqual(['B1 M1']);
  });

  test('in a secure context the desk even reloads, and still knows the cards', async () => {
    const library = await startSmallLibrary();
    const { proxy, page } = await openDesk(library, { host: '127.0.0.1' });
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    proxy.setOffline(true);
    await scan(page, 'M1', 'B1');
    await see(page, '1 scan waiting');
    await page.reload();
    await scan(page, 'M2', 'B2');
    await see(page, '2 scans waiting');
    proxy.setOffline(false);
    await see(verdict(page), /^Lent$/);
    expect(await library.loans()).toEqual(['B1 M1', 'B2 M2']);
  });

  test('a scan made as the session ends is sent after signing in again', async () => {
    const library = await startSmallLibrary();
    const librarian = await library.member({ card: 'L1', role: 'librarian', password: PASSWORD });
    const { page } = await openDesk(library, { as: librarian });
    await scan(page, 'M1');
    await see(page, 'No books on loan.');
    await page.context().clearCookies();
    await scan(page, 'B1');
    await page.getByLabel('Card number or e-mail').fill('L1');
    await page.getByLabel('Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
    await see(page.getByRole('listitem'), /^Lent$/);
    expect(await library.loans()).toEqual(['B1 M1']);
  });
});
