import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { button, see, settled, withBrowser } from './browsing.ts';
import { faultsAt, faultsOf, LOOKS, MARKUP } from './page-faults.ts';
import { scan, startSmallLibrary, verdict } from './small-library.ts';

describeInBrowser('every page is accessible, fits the screen, and shows markup as text', () => {
  const open = withBrowser();

  async function startMarkedUpLibrary() {
    const library = await startSmallLibrary();
    await library.admin.patch('/settings', { libraryName: MARKUP });
    await library.admin.patch(`/members/${library.ada.id}`, { name: MARKUP });
    await library.book({ title: MARKUP, author: MARKUP, barcode: 'B4' });
    await library.lend('M1', 'B4');
    await library.lend('M2', 'B1');
    await library.ada.post('/holds', { titleId: library.acts.titleId });
    return library;
  }

  test.for(LOOKS)("the readers' pages, $name", { timeout: 120_000 }, async ({ name, ...look }) => {
    const library = await startMarkedUpLibrary();
    const page = await open(library, '/', { as: library.ada, ...look });
    await page.getByRole('link', { name: MARKUP, exact: true }).waitFor();
    expect(await faultsOf(page)).toEqual([]);
    expect(await faultsAt(page, ['/b/B4', '/shelf', '/account'])).toEqual([]);
    await page.context().clearCookies();
    expect(await faultsAt(page, ['/sign-in', '/reset-password'])).toEqual([]);
  });

  test.for(LOOKS)('the desk, $name', { timeout: 120_000 }, async ({ name, ...look }) => {
    const library = await startMarkedUpLibrary();
    const page = await open(library, '/desk', { as: library.admin, ...look });
    await scan(page, 'M1', 'B2', 'B1');
    await see(verdict(page), '김민준');
    await see(page.getByRole('complementary').getByRole('listitem'), MARKUP);
    expect(await faultsOf(page)).toEqual([]);
    await page.keyboard.type('Bold');
    await page.getByRole('option').first().waitFor();
    expect(await faultsOf(page)).toEqual([]);
    expect(await faultsAt(page, ['/desk/resolve', '/welcome', '/kiosk'])).toEqual([]);
  });

  test('the language and the theme outlast a reload, and a closed page says so', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/desk', { as: library.ada });
    await see(page, 'Your account cannot open this page');
    await button(page, 'Use the dark theme').click();
    await button(page, '한국어').click();
    await button(page, 'English').waitFor();
    await page.goto('/app/shelf');
    await settled(page);
    await see(page, '내 서재');
    const root = page.locator('html');
    expect(await root.getAttribute('lang')).toBe('ko');
    expect(await root.getAttribute('data-mantine-color-scheme')).toBe('dark');
  });
});
