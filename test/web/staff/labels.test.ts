import { expect, test } from 'vitest';
import { addBooks } from '../../../src/catalogue/book-writing.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { button, see, withBrowser } from '../browsing.ts';
import { startSmallLibrary } from '../small-library.ts';

/** The tab that the button opens. */
async function print(page, name = 'Open the pages to print') {
  const [tab] = await Promise.all([page.waitForEvent('popup'), button(page, name).click()]);
  await tab.waitForLoadState();
  return tab;
}

const labelsIn = (tab) => tab.locator('.label').allInnerTexts();

describeInBrowser('printing labels and cards', () => {
  const open = withBrowser();

  test('ticked copies get labels from the first free one of a sheet, which is remembered', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/titles/copies', { as: library.admin });
    for (const name of ['B1', 'B3']) await page.getByRole('checkbox', { name }).check();
    await page.getByRole('link', { name: 'Print labels' }).click();
    await page.getByRole('combobox', { name: 'Label sheet' }).selectOption('a4-21');
    await page.getByLabel('Start at label').fill('21');
    const tab = await print(page);
    expect(await labelsIn(tab)).toEqual([
      expect.stringContaining('Human Acts'),
      expect.stringContaining('아몬드'),
    ]);
    await see(page, '2 pages opened');
    await page.reload();
    expect(await page.getByRole('combobox', { name: 'Label sheet' }).inputValue()).toBe('a4-21');
  });

  test('a choice that matches nothing is explained on the page', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/labels?print=spine', { as: library.admin });
    await page.getByLabel('First barcode').fill('B2');
    await button(page, 'Open the pages to print').click();
    await see(page.getByRole('alert'), 'None of these books has a call number.');
    expect(page.context().pages()).toHaveLength(1);
  });

  test('more than one job holds is printed in parts, each book once', async () => {
    const library = await startSmallLibrary();
    const copies = Array.from({ length: 1001 }, (_, n) => ({
      titleId: library.acts.titleId,
      callNumber: `N${n}`,
    }));
    await library.database.transaction((tx) => addBooks(tx, copies, new Date()));
    const page = await open(library, '/labels?print=spine', { as: library.admin });
    await button(page, 'Open the pages to print').click();
    const first = await labelsIn(await print(page, 'Open part 1'));
    const second = await labelsIn(await print(page, 'Open part 2'));
    expect([...first, ...second].slice(1)).toEqual(copies.map(({ callNumber }) => callNumber));
    await button(page, 'Open part 3').click();
    await see(page, 'That was the last part.');
  });

  test('barcodes printed in advance are not given to the next book', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/labels?print=blank', { as: library.admin });
    await page.getByLabel('How many new ones').fill('2');
    await button(page, 'Make new barcodes').click();
    await expect
      .poll(() => page.getByLabel('Barcodes to print').inputValue())
      .toBe('B000001\nB000002');
    expect((await labelsIn(await print(page))).join()).toMatch(/B000001.*B000002/s);
    expect((await library.book()).barcode).toBe('B000003');
  });

  test("one class gets its cards and its sheet, and the poster has the library's address", async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/labels?print=cards', { as: library.admin });
    await page.getByLabel('Class', { exact: true }).selectOption('2');
    expect(await labelsIn(await print(page))).toEqual([expect.stringContaining('Ada Sample')]);
    await page.getByRole('radio', { name: 'Class sheets' }).check();
    expect(await labelsIn(await print(page))).toEqual([expect.stringContaining('1. Ada Sample')]);
    await page.getByRole('radio', { name: 'Poster' }).check();
    const poster = await print(page);
    expect(await poster.locator('main').innerText()).toContain(
      `${new URL(page.url()).origin}/app/`,
    );
  });
});
