import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { accessibilityFaults, button, see, withBrowser } from './browsing.ts';
import { scan, startSmallLibrary, verdict } from './small-library.ts';

describeInBrowser('emptying the book drop', () => {
  const open = withBrowser();

  test("returns count for the end of the library's chosen day, through F3, a pause, a card and a reload, until Escape", async () => {
    const library = await startSmallLibrary();
    await library.admin.patch('/settings', { timeZone: 'Asia/Seoul' });
    for (const barcode of ['B1', 'B2']) {
      await library.admin.post('/desk/checkouts', { card: 'M1', barcode, dueOn: '2027-03-01' });
    }
    library.passMinutes(2 * 24 * 60);
    const page = await open(library, '/desk', { as: library.helper });
    await button(page, 'Return').click();
    await button(page, 'Backdate').click();
    await page.getByLabel('Count as returned on').fill('2027-03-01');
    await button(page, 'Save').click();
    await see(page, /Counting as returned on/);
    await page.clock.install({ time: library.services.clock() });
    await page.reload();
    await see(page, /Counting as returned on/);
    await scan(page, 'M2');
    await see(verdict(page), '김민준');
    await page.keyboard.press('F3');
    await see(verdict(page), 'Ready for returns');
    await page.clock.fastForward('03:00');
    await scan(page, 'B1');
    await see(verdict(page), /^Returned$/);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.keyboard.press('Escape');
    await see(verdict(page), 'Backdating has ended');
    await scan(page, 'B2');
    await see(verdict(page), /^Returned late$/);
    const { items } = (await library.admin.get('/loans')).body;
    expect(items).toMatchObject([
      { barcode: 'B2', daysOverdue: 2 },
      { barcode: 'B1', daysOverdue: 0, returnedAt: '2027-03-01T14:59:59.999Z' },
    ]);
  });
});
