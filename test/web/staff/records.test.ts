import { expect, test } from 'vitest';
import { describeInBrowser } from '../../support/browser.ts';
import { button, see, withBrowser } from '../browsing.ts';
import { startSmallLibrary } from '../small-library.ts';

const DAY_MINUTES = 24 * 60;

describeInBrowser('records that stay true', () => {
  const open = withBrowser();

  test('a lost loan says when it was lost, and later when it was found', async () => {
    const library = await startSmallLibrary();
    const { admin, acts, matilda } = library;
    await library.lend('M1', 'B1');
    await library.lend('M1', 'B2');
    await admin.post(`/books/${acts.id}/state`, { state: 'lost' });
    await admin.post(`/books/${matilda.id}/state`, { state: 'damaged' });
    const page = await open(library, '/loans?view=all', { as: admin });
    await see(page, /^Lost on 1 Mar( 2027)?$/);
    await see(page, /^Marked damaged on 1 Mar/);

    library.passMinutes(2 * DAY_MINUTES);
    await admin.post('/desk/returns', { barcode: 'B1' });
    await page.goto(`/app/titles/copies/${acts.id}`);
    await see(page.getByRole('row', { name: 'Ada Sample' }), /Lost on 1 Mar.*Found on 3 Mar/);
  });

  test('a ready hold outlasts a new closure, and staff extend it', async () => {
    const library = await startSmallLibrary();
    await library.ada.post('/holds', { titleId: library.acts.titleId });
    await library.admin.post('/desk/returns', { barcode: 'B1' });
    const page = await open(library, '/settings/calendar', { as: library.admin });
    await page.getByLabel('First day').fill('2027-03-05');
    await page.getByLabel('Last day').fill('2027-03-20');
    await button(page, 'Add').click();
    await see(page, /5 Mar.* – 20 Mar/);
    await page.goto('/app/holds?view=ready');
    await see(page, 'Kept until 28 Mar');
    await button(page, 'Extend').click();
    await button(page.getByRole('dialog'), 'Extend').click();
    await see(page.getByRole('row', { name: 'Ada Sample' }), 'Kept until 4 Apr');
  });

  test('moving due dates refuses a reversed range, and shortens only by choice', async () => {
    const library = await startSmallLibrary();
    await library.lend('M1', 'B1');
    await library.admin.post('/desk/checkouts', { card: 'M2', barcode: 'B2', dueOn: '2027-06-01' });
    const page = await open(library, '/loans', { as: library.admin });
    const dialog = page.getByRole('dialog');
    await button(page, 'Move due dates').click();
    await dialog.getByLabel('New due date').fill('2027-04-01');
    await dialog.getByLabel('Now due from').fill('2027-07-01');
    await dialog.getByLabel('Now due up to').fill('2027-06-30');
    await button(dialog, 'Count the loans').click();
    await see(dialog, 'The start is after the end');
    await dialog.getByLabel('Now due from').fill('');
    await button(dialog, 'Count the loans').click();
    await see(dialog, '1 loan will be due on 1 Apr');
    await see(dialog, '1 loan gets longer');
    await dialog.getByLabel('Also shorten 1 loan').check();
    await see(dialog, '2 loans will be due on 1 Apr');
    await button(dialog, 'Move due dates').click();
    await see(page, '2 loans moved');
    expect(await library.rows('select distinct due_on from loans')).toEqual([
      { due_on: '2027-04-01' },
    ]);

    for (const path of ['reports?period=days&', 'settings/audit?']) {
      await page.goto(`/app/${path}from=2027-03-02&to=2027-03-01`);
      await see(page, 'The start is after the end');
    }
    await page.goto('/app/labels?addedFrom=2027-03-02&addedTo=2027-03-01');
    await button(page, 'Open the pages to print').click();
    await see(page, 'The start is after the end');
  });

  test('the calendar warns of swapped dates, and takes a closure over New Year', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/settings/calendar', { as: library.admin });
    await page.getByLabel('First day').fill('2027-08-20');
    await page.getByLabel('Last day').fill('2027-07-20');
    await see(page, 'The start is after the end');
    await page.getByLabel('Every year').check();
    await see(page, 'closes the library for 336 days a year');
    await button(page, 'Add').click();

    await page.getByLabel('First day').fill('2027-12-24');
    await page.getByLabel('Last day').fill('2028-01-02');
    await button(page, 'Add').click();
    await see(page, '24 Dec – 2 Jan · Every year');
    expect((await library.admin.get('/settings')).body.closedDates).toEqual(['12-24/01-02']);
  });
});
