import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { accessibilityFaults, button, see, withBrowser } from './browsing.ts';
import { PASSWORD, scan, startSmallLibrary, verdict } from './small-library.ts';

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
    library.passMinutes(11);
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

  test('asks for the PIN that a member has set, and names nobody before it', async () => {
    const { library, page } = await startKiosk();
    const own = await open(library, '/account', { as: library.ada });
    await button(own, 'Set a PIN').click();
    await own.getByLabel('New PIN').fill('2468');
    await button(own, 'Save').click();
    await see(own, 'The kiosk asks for a PIN');

    await scan(page, 'M1');
    await see(verdict(page), 'Enter your PIN');
    await scan(page, '1111');
    await see(verdict(page), 'That PIN is wrong');
    expect(await page.locator('body').innerText()).not.toContain('Ada');
    await scan(page, '2468');
    await see(verdict(page), 'Hello, Ada');
    await scan(page, 'B1');
    await see(verdict(page), 'Enjoy it!');
    expect(await library.loans()).toEqual(['B1 M1']);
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
    library.passMinutes(11);
    const lost = proxy.truncateReply('POST /kiosk/renewals', { times: Infinity });
    await scan(page, 'M1', 'B1');
    await button(page, 'Renew it').click();
    await see(verdict(page), 'No answer came');
    lost.cancel();
    await page.reload();
    await scan(page, 'B1');
    await see(verdict(page), 'This book was just borrowed');
    await scan(page, 'M1', 'B1');
    await button(page, 'Renew it').click();
    await see(verdict(page), /^Renewed/);
    expect(await library.rows('select renewals from loans')).toEqual([{ renewals: 1 }]);
  });

  /** Loses every answer to a request, until the page has given up. */
  async function loseAnswers({ proxy, page }, request, act) {
    const lost = proxy.truncateReply(request, { times: Infinity });
    await act();
    await see(verdict(page), 'No answer came');
    lost.cancel();
  }

  test('no rescan ends a loan whose answer was lost: at once, after the time-out or a reload', async () => {
    const kiosk = await startKiosk();
    const { library, page } = kiosk;
    await loseAnswers(kiosk, 'POST /kiosk/checkouts', () => scan(page, 'M1', 'B1'));
    await scan(page, 'B1');
    await see(verdict(page), 'You already have this one');
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toMatch(
      /M1/,
    );
    for (const forget of [() => page.clock.fastForward('00:21'), () => page.reload()]) {
      await forget();
      await see(page, 'Scan your card to borrow');
      await scan(page, 'B1');
      await see(verdict(page), 'This book was just borrowed');
    }
    expect(await library.loans()).toEqual(['B1 M1']);
    await button(page, 'Return it').click();
    await see(verdict(page), /^Returned/);
    expect(await library.loans()).toEqual(['B1 M1 returned']);
  });

  test('a rescan after a lost return borrows nothing, and says that the book is back', async () => {
    const kiosk = await startKiosk();
    const { library, page } = kiosk;
    await library.lend('M1', 'B1');
    await scan(page, 'M1', 'B1');
    await loseAnswers(kiosk, 'POST /kiosk/returns', () => button(page, 'Return it').click());
    await scan(page, 'B1');
    await see(verdict(page), 'This book was just returned');
    await button(page, 'Done').click();
    await scan(page, 'B1');
    await see(verdict(page), 'Already returned');
    expect(await library.loans()).toEqual(['B1 M1 returned']);
  });

  test('a lost look-up keeps the reader if it was a book, and returns nothing if it was a card', async () => {
    const kiosk = await startKiosk();
    const { library, page } = kiosk;
    await library.lend('M2', 'B2');
    library.passMinutes(11);
    await loseAnswers(kiosk, 'code=B1', () => scan(page, 'M1', 'B1'));
    await scan(page, 'B1');
    await see(verdict(page), 'Enjoy it!');
    await loseAnswers(kiosk, 'code=M2', () => scan(page, 'M2'));
    await scan(page, 'B3', 'B2');
    await see(verdict(page), 'This book is on loan');
    expect(await library.loans()).toEqual(['B2 M2', 'B1 M1']);
  });

  test('always names the reader, and asks before it lends on that card after a pause', async () => {
    const { library, page } = await startKiosk();
    await scan(page, 'M1', 'B1');
    await see(verdict(page), 'Enjoy it!');
    await see(page, 'Borrowing as Ada Sample.');
    await page.clock.fastForward('00:12');
    await scan(page, 'B2', 'B3');
    await see(verdict(page), /Are you Ada Sample\?\s*아몬드/);
    expect(await library.loans()).toEqual(['B1 M1']);
    await button(page, 'Yes, borrow it').click();
    await see(verdict(page), 'Enjoy it!');
    await see(page, 'Not borrowed: Matilda');
    expect(await page.getByText('Not borrowed: 아몬드').count()).toBe(0);
    await button(page, 'Not you?').click();
    await scan(page, 'B2');
    await see(verdict(page), 'Scan your card first');
    expect(await library.loans()).toEqual(['B1 M1', 'B3 M1']);
  });

  test("the next person can return a book while the last reader's name is on show", async () => {
    const { library, page } = await startKiosk();
    await library.lend('M2', 'B2');
    library.passMinutes(11);
    await scan(page, 'M1', 'B2');
    await button(page, 'Return it').click();
    await see(verdict(page), /^Returned/);
    expect(await page.locator('body').innerText()).not.toMatch(/Ada|김민준/);
    expect(await library.loans()).toEqual(['B2 M2 returned']);
  });

  test('the Staff dialog closes after a pause or at a scan, and still signs staff in', async () => {
    const { library, proxy, page } = await startKiosk();
    await button(page, 'Staff').click();
    await page.getByLabel('Username').fill('adm');
    await page.clock.fastForward('00:21');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await button(page, 'Staff').click();
    await page.getByLabel('Username').waitFor();
    await scan(page, 'M1', 'B1');
    await see(verdict(page), 'Enjoy it!');
    expect(await library.loans()).toEqual(['B1 M1']);
    expect(proxy.sent.join()).not.toContain('POST /login');

    await library.member({ card: 'L1', role: 'librarian', password: PASSWORD });
    await button(page, 'Staff').click();
    await page.getByLabel('Username').fill('L1');
    await page.getByLabel('Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.waitForURL('**/desk');
  });

  test('an ISBN needs a card to come back, and a lost book does not', async () => {
    const kiosk = await startKiosk();
    const { library, page } = kiosk;
    const isbn = '9780306406157';
    await library.book({ title: 'Signals', isbn, barcode: 'B4' });
    await library.lend('M1', 'B4');
    await library.lend('M2', 'B2');
    for (const { id } of [library.acts, library.matilda])
      await library.admin.post(`/books/${id}/state`, { state: 'lost' });
    library.passMinutes(11);
    await loseAnswers(kiosk, 'POST /kiosk/returns', () => scan(page, 'B2'));
    await scan(page, 'B2');
    await see(verdict(page), 'This book was missing');
    await scan(page, 'B1');
    await see(verdict(page), 'Human Acts');
    await see(verdict(page), 'This book was missing');
    await scan(page, isbn);
    await see(verdict(page), 'An ISBN does not say which copy');
    expect(await library.loans()).toEqual(['B4 M1', 'B2 M2 returned']);
    await scan(page, 'M1', isbn);
    await button(page, 'Return it').click();
    await see(verdict(page), /^Returned/);
    expect(await library.loans()).toEqual(['B4 M1 returned', 'B2 M2 returned']);
  });

  test('says that there were too many tries, and not that no answer came', async () => {
    const { page } = await startKiosk();
    await page.evaluate(async () => {
      for (let n = 0; n < 120; n++) await fetch(`/kiosk/scans?code=X${n}`);
    });
    await scan(page, 'M1');
    await see(verdict(page), 'Too many tries');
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
