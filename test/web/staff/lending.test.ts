import { expect, test } from 'vitest';
import { describeInBrowser } from '../../support/browser.ts';
import { button, see, withBrowser } from '../browsing.ts';
import { startSmallLibrary } from '../small-library.ts';
import { download } from './files.ts';

const DAY_MINUTES = 24 * 60;

describeInBrowser('loans, holds, notices and reports', () => {
  const open = withBrowser();

  test("a class's due dates move after a count; a loan is renewed and returned", async () => {
    const library = await startSmallLibrary();
    await library.lend('M1', 'B1');
    await library.lend('M2', 'B2');
    await library.ada.post('/holds', { titleId: library.matilda.titleId });
    const page = await open(library, '/loans', { as: library.admin });
    const dialog = page.getByRole('dialog');
    await button(page, 'Move due dates').click();
    await dialog.getByLabel('New due date').fill('2027-04-01');
    await dialog.getByLabel('Class', { exact: true }).fill('2');
    await button(dialog, 'Count the loans').click();
    await see(dialog, '1 loan will be due on 1 Apr 2027');
    await button(dialog, 'Move due dates').click();
    await see(page, '1 loan moved');
    expect(await library.rows('select due_on from loans order by id')).toEqual([
      { due_on: '2027-04-01' },
      { due_on: '2027-03-15' },
    ]);

    const matilda = page.getByRole('row', { name: 'Matilda' });
    await button(matilda, 'Renew').click();
    await button(dialog, 'Do it anyway').click();
    await see(matilda, 'Renewed 1 time');
    await button(matilda, 'Return').click();
    await see(page, /hold shelf.*Ada Sample|Ada Sample.*hold shelf/);
    expect(await library.loans()).toEqual(['B1 M1', 'B2 M2 returned']);
  });

  test('a pulled book goes to the hold shelf', async () => {
    const library = await startSmallLibrary();
    await library.ada.post('/holds', { titleId: library.acts.titleId });
    const page = await open(library, '/holds', { as: library.admin });
    await see(page, '813.7');
    await button(page, 'Pulled').click();
    await see(page, 'Nothing to pull');
    await page.getByRole('link', { name: 'Hold shelf' }).click();
    await see(page.getByRole('row', { name: 'Ada Sample' }), 'Kept until');
    expect(await library.rows('select status, book_id from holds')).toEqual([
      { status: 'ready', book_id: library.acts.id },
    ]);
  });

  test('slips print in edited wording, beyond the page on the screen, and match the CSV', async () => {
    const library = await startSmallLibrary();
    for (let number = 1; number <= 26; number++) {
      const { card } = await library.member({ name: `Pupil ${number}`, grade: '6', number });
      await library.lend(card, (await library.book()).barcode);
    }
    library.passMinutes(20 * DAY_MINUTES);
    const page = await open(library, '/notices/wording', { as: library.admin });
    await page.getByLabel('Text').fill('Please bring back ');
    await button(page, '{books}').click();
    await see(page.getByRole('region', { name: 'Preview' }), /Please bring back - /);
    await button(page, 'Save').click();
    await see(page, 'Your own wording');

    await page.getByRole('link', { name: 'Slips to print' }).click();
    await page.evaluate(() => {
      window.print = () => {};
    });
    await button(page, 'Print').click();
    await page.locator('.print-only').waitFor({ state: 'attached' });
    await page.emulateMedia({ media: 'print' });
    const slips = await page.locator('article:visible').allTextContents();
    expect(slips).toHaveLength(26);
    expect(slips[25]).toMatch(/Pupil 26.*Please bring back.*Human Acts/s);

    await page.emulateMedia({ media: 'screen' });
    await page.goto('/app/reports?view=overdue');
    expect((await download(page, 'Download CSV')).match(/Pupil \d+/g)).toHaveLength(26);
  });
});
