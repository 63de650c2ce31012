import { test } from 'vitest';
import { describeInBrowser } from '../../support/browser.ts';
import { see, withBrowser } from '../browsing.ts';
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
});
