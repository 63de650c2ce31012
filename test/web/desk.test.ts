import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { button, see, withBrowser } from './browsing.ts';
import { scan, startSmallLibrary, verdict } from './small-library.ts';

describeInBrowser('the desk', () => {
  const open = withBrowser();

  test('a helper lends, undoes, prints and takes back with a scanner and keys alone', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/', { as: library.helper });
    await scan(page, 'M1');
    await see(verdict(page), 'Ada Sample');
    expect(await page.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual(['Desk']);

    await page.keyboard.type('B1');
    await page.keyboard.press('Tab');
    await see(verdict(page), 'Due Mon 15 Mar');
    await scan(page, 'B2');
    await see(verdict(page), /Lent\s*Matilda/);
    await page.keyboard.press('F8');
    await see(verdict(page), /^Undone$/);
    expect(await library.loans()).toEqual(['B1 M1']);

    await page.evaluate(() => {
      window.print = () => console.log('printed');
    });
    const printed = page.waitForEvent('console', (line) => line.text() === 'printed');
    await page.keyboard.press('F9');
    await printed;
    await page.emulateMedia({ media: 'print' });
    expect(await page.locator('body').innerText()).toMatch(
      /^Library\s+Ada Sample · 3-2.*Human Acts\s+B1 · Due 15 Mar 2027\s+Thank you/s,
    );
    await page.emulateMedia({ media: 'screen' });

    await page.keyboard.press('F3');
    await scan(page, 'B1');
    await see(verdict(page), /^Returned$/);
    expect(await library.loans()).toEqual(['B1 M1 returned']);
  });

  test('scans that outrun a slow server keep their order, wherever the focus was', async () => {
    const library = await startSmallLibrary();
    const proxy = await startFaultProxy(library.url);
    const page = await open(library, '/desk', { as: library.helper, via: proxy });
    await button(page, 'Turn the sound off').focus();
    proxy.delay(40);
    await scan(page, 'M1', 'B1', 'B1', 'M2', 'B2', 'http://library.example/app/b/B3');
    await see(verdict(page), /Lent\s*아몬드/);
    expect(await library.loans()).toEqual(['B1 M1', 'B2 M2', 'B3 M2']);
    expect(await page.getByText('to resolve').count()).toBe(0);
  });

  test('a scan that ends inside a Korean syllable is read whole, and leaves nothing behind', async () => {
    const library = await startSmallLibrary();
    await library.book({ title: 'Momo', barcode: '7RK' });
    const page = await open(library, '/desk', { as: library.helper });
    await scan(page, 'ㅡ1');
    await page.keyboard.type('7');
    const browser = await page.context().newCDPSession(page);
    await browser.send('Input.imeSetComposition', {
      text: '까',
      selectionStart: 1,
      selectionEnd: 1,
    });
    await browser.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Process',
      code: 'Enter',
      windowsVirtualKeyCode: 229,
    });
    await browser.send('Input.insertText', { text: '까' });
    await page.keyboard.press('Enter');
    await scan(page, 'ㅠ2');
    await see(verdict(page), /Lent\s*Matilda/);
    expect(await library.loans()).toEqual(['7RK M1', 'B2 M1']);
  });

  test('with no card and no barcode, a name or a class and a title do', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/desk', { as: library.helper });
    await scan(page, '민준');
    await page.getByRole('option', { name: /김민준/, selected: true }).waitFor();
    await page.keyboard.press('Enter');
    await page.keyboard.type('matil');
    await page.getByRole('option', { name: /Matilda/, selected: true }).waitFor();
    await page.keyboard.press('Enter');
    await see(verdict(page), /^Lent$/);

    await page.keyboard.press('Escape');
    await page.getByLabel('Class').selectOption('3-2');
    await page.getByRole('option', { name: /Ada Sample/ }).click();
    await scan(page, 'B1');
    await see(verdict(page), /Lent\s*Human Acts/);
    expect(await library.loans()).toEqual(['B2 M2', 'B1 M1']);
  });

  test("a due day chosen by staff lasts for one member's turn", async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/desk?card=M1', { as: library.admin });
    await button(page, 'Due date').click();
    await page.getByLabel('Lend until').fill('2027-04-20');
    await page.keyboard.press('Enter');
    await scan(page, 'B1', 'M2', 'B2');
    await see(verdict(page), /Lent\s*Matilda/);
    expect(await library.rows('select due_on from loans order by id')).toEqual([
      { due_on: '2027-04-20' },
      { due_on: '2027-03-15' },
    ]);
  });

  test('a member is forgotten after a pause, so the next books are not lent to them', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/desk?card=M1', { as: library.helper });
    await see(page, 'No books on loan.');
    await page.clock.fastForward('02:01');
    await scan(page, 'B1');
    await see(verdict(page), 'Scan a card first');
    expect(await library.loans()).toEqual([]);
  });

  test('a returned book that someone is waiting for is sent to the hold shelf', async () => {
    const library = await startSmallLibrary();
    await library.lend('M1', 'B1');
    await library.minjun.post('/holds', { titleId: library.acts.titleId });
    const page = await open(library, '/desk', { as: library.helper });
    await button(page, 'Return').click();
    await scan(page, 'B1');
    await see(verdict(page), /Put it on the hold shelf.*Held for 김민준/s);
  });
});
