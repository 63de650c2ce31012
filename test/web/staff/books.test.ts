import { expect, test } from 'vitest';
import { describeInBrowser } from '../../support/browser.ts';
import { button, confirm, see, settled, withBrowser } from '../browsing.ts';
import { startSmallLibrary } from '../small-library.ts';
import { choose } from './files.ts';
import { storedBooks } from './stored.ts';

const link = (page, name) => page.getByRole('link', { name, exact: true });

describeInBrowser('managing titles and copies', () => {
  const open = withBrowser();

  test("a title is found past the first page and edited, and a colleague's edit stays", async () => {
    const library = await startSmallLibrary();
    for (let number = 1; number <= 25; number++) await library.book({ title: `Filler ${number}` });
    const page = await open(library, '/titles', { as: library.admin });
    await link(page, 'Filler 25').waitFor();
    expect(await link(page, 'Matilda').count()).toBe(0);
    await button(page, 'Next').click();
    await link(page, 'Matilda').waitFor();
    await page.getByRole('searchbox').fill('dahl');
    await link(page, 'Human Acts').waitFor({ state: 'detached' });
    await link(page, 'Matilda').click();

    await button(page, 'Edit').click();
    const path = `/titles/${library.matilda.titleId}`;
    await library.admin.patch(path, { publisher: 'Sample Press' });
    await page.getByLabel('Year').fill('1988');
    await page.getByLabel('Author').fill('');
    await button(page, 'Save').click();
    await see(page.getByRole('definition'), '1988');
    expect((await library.admin.get(path)).body).toMatchObject({
      title: 'Matilda',
      author: null,
      year: 1988,
      publisher: 'Sample Press',
    });
  });

  test('a lost copy ends its loan; once found, it is kept for whoever waits', async () => {
    const library = await startSmallLibrary();
    await library.lend('M1', 'B1');
    await library.minjun.post('/holds', { titleId: library.acts.titleId });
    const page = await open(library, `/titles/${library.acts.titleId}`, { as: library.admin });
    await see(page.getByRole('row', { name: '김민준' }), 'No. 1 in the queue');
    await link(page, 'B1').click();
    await confirm(page, 'Mark as lost');
    await see(page.getByRole('row', { name: 'Ada Sample' }), 'Lost');
    expect(await library.rows('select ended_as from loans')).toEqual([{ ended_as: 'lost' }]);

    await button(page, 'It was found').click();
    await see(page, 'Put it on the hold shelf: 김민준');
    expect((await library.admin.get(`/books/${library.acts.id}`)).body.status).toBe(
      'on-hold-shelf',
    );
  });

  test('ticked copies are withdrawn together, or none where one is on loan', async () => {
    const library = await startSmallLibrary();
    await library.lend('M1', 'B1');
    const page = await open(library, '/titles/copies', { as: library.admin });
    async function withdraw() {
      await button(page, 'Mark as…').click();
      await page.getByRole('radio', { name: 'Withdrawn' }).check();
      await button(page, 'Save').click();
    }
    for (const name of ['B1', 'B2', 'B3']) await page.getByRole('checkbox', { name }).check();
    await withdraw();
    await see(page, 'One of these is on loan');
    await page.keyboard.press('Escape');
    await page.getByRole('checkbox', { name: 'B1' }).uncheck();
    await withdraw();
    await see(page, '2 copies changed');
    expect(await storedBooks(library, 'state')).toEqual(['circulating', 'withdrawn', 'withdrawn']);
  });

  test('a copy is relabelled, moved and deleted, and a title with a loan cannot be', async () => {
    const library = await startSmallLibrary();
    await library.lend('M1', 'B1');
    const page = await open(library, `/titles/copies/${library.matilda.id}`, { as: library.admin });
    await button(page, 'Edit').click();
    await page.getByLabel('Barcode').fill('N2');
    await button(page, 'Save').click();
    await button(page, 'Move to another title').click();
    await page.keyboard.type('human');
    await button(page, 'Move here').click();
    await see(page, 'Moved');
    expect(await storedBooks(library)).toEqual([
      'B1 | Human Acts',
      'N2 | Human Acts',
      'B3 | 아몬드',
    ]);

    await confirm(page, 'Delete this copy');
    await confirm(page, 'Delete this title');
    await see(page.getByRole('dialog'), /returned first|on loan/);
    await page.goto(`/app/titles/${library.almond.titleId}`);
    await confirm(page, 'Delete this title');
    await page.waitForURL('**/app/titles');
    expect(await storedBooks(library)).toEqual(['B1 | Human Acts']);
  });

  test('duplicates are merged into the chosen title, without the one that differs', async () => {
    const library = await startSmallLibrary();
    await library.book({ title: 'MATILDA', author: 'Dahl, Roald', barcode: 'B4' });
    await library.book({ title: 'Matilda: the musical', author: 'Roald Dahl', barcode: 'B5' });
    const page = await open(library, '/titles/duplicates', { as: library.admin });
    await button(page, 'Merge titles').click();
    await page.getByRole('radio', { name: /^MATILDA/ }).check();
    await page.getByLabel('A different book').last().check();
    await button(page, 'Merge').click();
    await see(page, 'Merged into one title');
    expect(await storedBooks(library)).toEqual([
      'B1 | Human Acts',
      'B2 | MATILDA',
      'B3 | 아몬드',
      'B4 | MATILDA',
      'B5 | Matilda: the musical',
    ]);
  });

  test('a large photograph becomes a small cover, and what is no picture is refused', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, `/titles/${library.acts.titleId}`, { as: library.admin });
    await settled(page);
    await choose(page, 'cover.png', 'not a picture');
    await see(page, 'A cover must be');
    await choose(page, 'cover.png', await page.screenshot());
    await page.waitForFunction(() => document.querySelector('main img')?.naturalWidth === 720);
    expect(await library.rows('select content_type from covers')).toEqual([
      { content_type: 'image/jpeg' },
    ]);
    await button(page, 'Remove').click();
    await button(page, 'Add a cover').waitFor();
    expect(await library.rows('select id from covers')).toEqual([]);
  });
});
