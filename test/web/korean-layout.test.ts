import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { button, see, withBrowser } from './browsing.ts';
import { scan, startSmallLibrary, verdict } from './small-library.ts';
import { storedBooks } from './staff/stored.ts';

describeInBrowser('a code that is scanned under a Korean keyboard layout', () => {
  const open = withBrowser();

  test('becomes the barcode on the label, wherever a book is added', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/titles/new', { as: library.admin });
    await page.getByLabel('Title').fill('Momo');
    await page.getByLabel('Barcode').fill('ㅌ1');
    await button(page, 'Add the book').click();
    await see(page, 'Barcode x1');
    await button(page.getByRole('region', { name: 'Just added' }), 'Add copies').click();
    await page.getByLabel('Their barcodes').fill('ㅌ2\n');
    await button(page.getByRole('dialog'), 'Add copies').click();
    await see(page, '1 copy added');

    await page.goto('/app/desk');
    await scan(page, 'M1', 'ㅌ3');
    await page.getByRole('button', { name: 'Add this book' }).click();
    await page.keyboard.type('Holes\n');
    await see(verdict(page), /^Lent/);
    expect((await storedBooks(library)).slice(3)).toEqual(['x1 | Momo', 'x2 | Momo', 'x3 | Holes']);
  });

  test('becomes the number on the card, and a stored card in Hangul stays as it is', async () => {
    const library = await startSmallLibrary();
    const { id } = await library.member({ card: '교사1' });
    const page = await open(library, `/members/${id}`, { as: library.admin });
    async function cardAfterEditing(label, value) {
      await button(page, 'Edit').click();
      await page.getByRole('dialog').getByLabel(label).fill(value);
      await button(page, 'Save').click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      return (await library.admin.get(`/members/${id}`)).body.card;
    }
    expect(await cardAfterEditing('Grade', '5')).toBe('교사1');
    expect(await cardAfterEditing('Card', 'ㅡ9')).toBe('m9');
  });
});
