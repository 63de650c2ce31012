import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { button, PHONE, see, withBrowser } from './browsing.ts';
import { PASSWORD, startSmallLibrary } from './small-library.ts';

describeInBrowser('a reader', () => {
  const open = withBrowser();

  test('goes on a phone from a QR label to borrowing, holding, renewing, a note and returning', async () => {
    const library = await startSmallLibrary();
    await library.book({ title: 'Human Acts', author: 'Han Kang', barcode: 'A/7 #2' });
    await library.lend('M2', 'B3');
    const page = await open(library, `/b/${encodeURIComponent('A/7 #2')}`, PHONE);
    await page.getByLabel('Card number or e-mail').fill('ada@library.example');
    await page.getByLabel('Password').fill(PASSWORD);
    await button(page, 'Sign in').tap();
    await button(page, 'Borrow').tap();
    await see(page, 'You have this book');

    await page.getByRole('navigation').getByText('Catalogue').tap();
    await page.getByRole('searchbox').pressSequentially('아몬');
    await page.getByText('Matilda').waitFor({ state: 'detached' });
    await page.getByRole('link', { name: '아몬드' }).tap();
    await button(page, 'Place a hold').tap();
    await see(page, 'You are next');
    await page.goBack();
    expect(await page.getByRole('searchbox').inputValue()).toBe('아몬');

    library.passMinutes(24 * 60);
    await page.getByRole('link', { name: 'My books' }).tap();
    await button(page, 'Renew').tap();
    await see(page, 'Renewed until');
    await button(page, 'Notes').tap();
    await page.getByLabel('New note').fill('Page 12 is loose');
    await button(page, 'Add the note').tap();
    await see(page.getByRole('dialog').locator('div', { hasText: 'Mar 2027' }), 'Page 12 is loose');
    await button(page, 'Close').tap();
    await button(page, 'Return').tap();
    await see(page, 'Returned. Thank you!');

    expect(await library.loans()).toEqual(['B3 M2', 'A/7 #2 M1 returned']);
    const [loan] = (await library.ada.get('/loans')).body.items;
    expect(loan.renewals).toBe(1);
    expect((await library.ada.get(`/loans/${loan.id}/notes`)).body.items).toHaveLength(1);
    expect((await library.ada.get('/holds')).body.items).toMatchObject([{ title: '아몬드' }]);
  });

  test('a book that the desk lent has no Return, and says where to bring it', async () => {
    const library = await startSmallLibrary();
    await library.lend('M1', 'B1');
    for (const path of ['/shelf', '/b/B1']) {
      const page = await open(library, path, { as: library.ada });
      await see(page, 'bring it to the library desk');
      expect(await button(page, 'Return').count()).toBe(0);
    }
  });

  test('a double click borrows once, also when its second half lands on Return', async () => {
    const library = await startSmallLibrary();
    const proxy = await startFaultProxy(library.url);
    const page = await open(library, '/b/B1', { as: library.ada, via: proxy });
    await button(page, 'Borrow').dblclick();
    await button(page, 'Return').hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await button(page, 'Notes').click();
    await see(page, 'No notes yet');
    expect(proxy.sent.filter((chunk) => chunk.startsWith('POST '))).toHaveLength(1);
    expect(await library.loans()).toEqual(['B1 M1']);
  });

  test('a note whose replies are all lost is locked, and trying again adds no second one', async () => {
    const library = await startSmallLibrary();
    const loanId = await library.lend('M1', 'B1');
    const proxy = await startFaultProxy(library.url);
    const page = await open(library, '/shelf', { as: library.ada, via: proxy });
    await button(page, 'Notes').click();
    await page.getByLabel('New note').fill('Once only');
    const lost = proxy.truncateReply('POST /loans', { times: Infinity });
    await button(page, 'Add the note').click();
    await see(page, 'may or may not be done');
    expect(await page.getByLabel('New note').isDisabled()).toBe(true);

    lost.cancel();
    await button(page, 'Try again').click();
    await button(page, 'Add the note').waitFor();
    expect((await library.ada.get(`/loans/${loanId}/notes`)).body.items).toMatchObject([
      { text: 'Once only' },
    ]);
  });

  test('is asked which copy, and is offered no borrowing where only the desk lends', async () => {
    const library = await startSmallLibrary();
    await library.book({ title: 'Matilda', author: 'Roald Dahl', barcode: 'B4' });
    const page = await open(library, `/catalogue/${library.matilda.titleId}`, { as: library.ada });
    await button(page, 'Borrow').click();
    await button(page, 'B4').click();
    await see(page, 'You have this book');
    expect(await library.loans()).toEqual(['B4 M1']);

    await library.admin.patch('/settings', { selfService: false });
    await page.goto('/app/b/B1');
    await see(page, 'to the desk to borrow it');
    expect(await button(page, 'Borrow').count()).toBe(0);
  });

  test('pages through a public catalogue without signing in', async () => {
    const library = await startSmallLibrary();
    await library.admin.patch('/settings', { publicCatalogue: true });
    for (let number = 1; number <= 24; number++) await library.book({ title: `Sample ${number}` });
    const page = await open(library, '/', PHONE);
    await button(page, 'Next').tap();
    await page.getByRole('link', { name: 'Matilda' }).tap();
    await page.getByRole('link', { name: 'Sign in to borrow' }).waitFor();
    await page.goBack();
    await see(page, 'Page 2');
  });
});
