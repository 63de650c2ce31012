import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { accessibilityFaults, button, see, withBrowser } from './browsing.ts';
import { scan, startSmallLibrary, verdict } from './small-library.ts';

const row = (page, text) => page.getByRole('listitem').filter({ hasText: text });

describeInBrowser('answers that come late to the desk', () => {
  const open = withBrowser();

  async function openDesk(library, options = {}) {
    const proxy = await startFaultProxy(library.url);
    const page = await open(library, '/desk', { as: library.helper, via: proxy, ...options });
    await page.waitForFunction(() => localStorage.getItem('lendonce-desk-cards'));
    const refusals = async () => (await library.admin.get('/desk/refusals')).body.items;
    return { proxy, page, refusals };
  }

  test('F8 undoes the last scan before its look-up is back, and a double scan as a whole', async () => {
    const library = await startSmallLibrary();
    const { proxy, page } = await openDesk(library);
    await scan(page, 'M1', 'B1');
    await see(verdict(page), /^Lent$/);
    const lookup = proxy.holdReply('code=B2');
    await scan(page, 'B2');
    await page.keyboard.press('F8');
    lookup.release();
    await see(verdict(page), /Undone\s*Matilda/);
    expect(await library.loans()).toEqual(['B1 M1']);

    await scan(page, 'B3', 'B3');
    await page.keyboard.press('F8');
    await see(verdict(page), /Undone\s*아몬드/);
    expect(await library.loans()).toEqual(['B1 M1']);

    proxy.setOffline(true);
    await scan(page, 'B2', 'B2');
    await page.keyboard.press('F8');
    await see(verdict(page), /Undone\s*B2/);
    await scan(page, 'M2', 'B3');
    proxy.setOffline(false);
    await see(verdict(page), /^Lent$/);
    expect(await library.loans()).toEqual(['B1 M1', 'B3 M2']);
  });

  test('F8 on a scan with no answer yet does not say "Undone", and holds across a reload', async () => {
    const library = await startSmallLibrary();
    const { proxy, page } = await openDesk(library);
    const answer = proxy.holdReply('POST /desk/checkouts');
    await scan(page, 'M1', 'B1');
    await answer.reached;
    await page.keyboard.press('F8');
    await see(verdict(page), 'Undoing…');
    expect(await library.loans()).toEqual(['B1 M1']);
    await page.reload();
    await expect.poll(library.loans).toEqual([]);
  });

  test('an instruction outlasts later scans, another page and a reload, until it is done', async () => {
    const library = await startSmallLibrary();
    await library.lend('M2', 'B1');
    await library.ada.post('/holds', { titleId: library.acts.titleId });
    const { proxy, page } = await openDesk(library, { as: library.admin });
    proxy.setOffline(true);
    await page.keyboard.press('F3');
    await scan(page, 'B1', ...Array(21).fill('B2'));
    await see(page, '22 scans waiting');
    await page.goto('about:blank');
    proxy.setOffline(false);
    await page.goto('/app/loans');
    await expect.poll(library.loans).toEqual(['B1 M2 returned']);
    await page.goto('/app/desk');
    await see(row(page, 'Mark as done'), 'Held for Ada Sample');
    await page.reload();
    await see(row(page, 'Mark as done'), 'Put it on the hold shelf');
    expect(await accessibilityFaults(page)).toEqual([]);

    await button(page, 'Mark as done: Human Acts').click();
    await page.reload();
    await scan(page, 'M1');
    await see(verdict(page), 'Ada Sample');
    expect(await page.getByText('Still to do').count()).toBe(0);
  });

  test('an answer that is seen at once leaves no instruction and does not go to staff', async () => {
    const library = await startSmallLibrary();
    await library.lend('M2', 'B1');
    await library.admin.post(`/books/${library.acts.id}/state`, { state: 'lost' });
    await library.lend('M2', 'B2');
    const { proxy, page, refusals } = await openDesk(library);
    await page.keyboard.press('F3');
    await scan(page, 'B1');
    await see(verdict(page), 'Lost by 김민준');
    await scan(page, 'M1', 'B2');
    await see(verdict(page), 'Not lent');
    // A later refusal that does go to staff shows that the first has had its chance.
    proxy.setOffline(true);
    await scan(page, 'X9');
    await see(page, '1 scan waiting');
    proxy.setOffline(false);
    await see(row(page, 'Mark as done'), 'X9');
    expect(await refusals()).toMatchObject([{ barcode: 'X9' }]);
    expect(await row(page, 'Mark as done').count()).toBe(1);
  });

  test("a helper's offline refusals outlast Esc and a reload, and reach staff once, by name", async () => {
    const library = await startSmallLibrary();
    await library.lend('M2', 'B1');
    const { proxy, page, refusals } = await openDesk(library, { host: '127.0.0.1' });
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    proxy.setOffline(true);
    await page.reload();
    await scan(page, 'M1', 'X9', 'M1', 'B1');
    await see(page, '2 scans waiting');
    const lost = proxy.truncateReply('POST /desk/refusals', { times: Infinity });
    proxy.setOffline(false);
    await see(verdict(page), 'This book is already out.');
    await page.keyboard.press('Escape');
    await lost.reached;
    lost.cancel();
    await see(row(page, 'Mark as done'), 'Human Acts');
    await page.getByText('2 to resolve').waitFor({ state: 'detached' });
    expect(await refusals()).toHaveLength(2);

    const staff = await open(library, '/desk', { as: library.admin });
    await staff.getByRole('link', { name: '2 to resolve' }).click();
    await see(row(staff, 'Human Acts'), /Ada Sample.*Scanned by Desk Helper/);
    expect(await accessibilityFaults(staff)).toEqual([]);
    await button(staff, 'Add this book').click();
    await staff.keyboard.type('Momo\n');
    await see(staff.getByRole('listitem').first(), 'Recorded');
    await button(staff, 'Lend anyway').click();
    await see(row(staff, 'Human Acts'), 'Recorded');
    expect(await library.loans()).toEqual(['B1 M2 returned', 'X9 M1', 'B1 M1']);
    expect(await refusals()).toEqual([]);
  });

  test('after an offline reload, the member is named and a refusal stays on show', async () => {
    const library = await startSmallLibrary();
    await library.lend('M2', 'B1');
    const { proxy, page } = await openDesk(library, { host: '127.0.0.1' });
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    proxy.setOffline(true);
    await page.reload();
    await scan(page, 'M1', 'B1');
    await see(page, '1 scan waiting');
    proxy.setOffline(false);
    await see(row(page, 'Mark as done'), 'Human Acts');
    await page.getByText('1 to resolve').waitFor({ state: 'detached' });
    await see(verdict(page), 'This book is already out.');
    await page.getByRole('heading', { name: 'Ada Sample' }).waitFor();
  });

  test('staff hear of a scan that was never confirmed, and its desk can still send it', async () => {
    const library = await startSmallLibrary();
    const { proxy, page, refusals } = await openDesk(library);
    const lost = proxy.dropRequest('POST /desk/checkouts', { times: Infinity });
    await scan(page, 'M1', 'B1');
    await lost.reached;
    await page.goto('about:blank');
    lost.cancel();
    library.passMinutes(8 * 24 * 60);
    await page.clock.setSystemTime(library.services.clock());
    await page.goto('/app/desk/resolve');
    await expect.poll(refusals, { timeout: 20_000 }).toMatchObject([{ barcode: 'B1' }]);

    const staff = await open(library, '/desk/resolve', { as: library.admin });
    await see(row(staff, 'Human Acts'), 'Not confirmed');
    expect(await row(staff, 'Human Acts').getByRole('button').allInnerTexts()).toEqual(['Dismiss']);
    await button(page, 'Send again').click();
    // By now it is older than a helper may record.
    await expect
      .poll(async () => (await library.admin.get('/desk/reviews')).body.items)
      .toMatchObject([{ scan: 'checkout', barcode: 'B1', memberName: 'Ada Sample' }]);
    expect(await library.loans()).toEqual([]);
  });

  test('two tabs send a scan once and pass on a refusal once, and staff choose its borrower', async () => {
    const library = await startSmallLibrary();
    const { proxy, page, refusals } = await openDesk(library);
    const second = await page.context().newPage();
    await second.goto('/app/desk');
    await scan(second, 'M2');
    await see(verdict(second), '김민준');
    await library.admin.patch(`/members/${library.ada.id}`, { blocked: true });
    proxy.setOffline(true);
    await scan(second, 'B2');
    await scan(page, 'M1', 'B1');
    for (const tab of [page, second]) await see(tab, '2 scans waiting');
    await page.keyboard.press('Escape');
    proxy.setOffline(false);
    for (const tab of [page, second]) await see(row(tab, 'Mark as done'), 'Human Acts');
    expect(await library.loans()).toEqual(['B2 M2']);
    expect(await refusals()).toHaveLength(1);

    const staff = await open(library, '/desk/resolve', { as: library.admin });
    await button(staff, 'Choose the borrower').click();
    await staff.getByLabel('Name or card number').fill('M2');
    await staff.getByRole('dialog').getByRole('button', { name: '김민준' }).click();
    await see(row(staff, 'Human Acts'), 'Recorded');
    expect(await library.loans()).toEqual(['B2 M2', 'B1 M2']);
  });

  test('"Record it now" names the newer loan that it would end, and asks first', async () => {
    const library = await startSmallLibrary();
    const at = library.services.clock().toISOString();
    library.passMinutes(60);
    await library.lend('M2', 'B1');
    await library.admin.post('/desk/returns', { barcode: 'B1', at });
    const page = await open(library, '/desk/resolve', { as: library.admin });
    await button(page, 'Record it now').click();
    await see(page.getByRole('dialog'), /on loan to 김민준 since .* ends that loan/);
    expect(await library.loans()).toEqual(['B1 M2']);
    await button(page, 'Do it anyway').click();
    await see(row(page, 'Human Acts'), 'Recorded');
    expect(await library.loans()).toEqual(['B1 M2 returned']);
  });
});
