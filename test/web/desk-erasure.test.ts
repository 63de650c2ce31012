import { test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { button, see, withBrowser } from './browsing.ts';
import { scan, startSmallLibrary, verdict } from './small-library.ts';

describeInBrowser('erasing a member', () => {
  const open = withBrowser();

  test('says how long backups keep the name, and takes it off a desk on another computer', async () => {
    const library = await startSmallLibrary();
    await library.admin.patch('/settings/backups', { keep: 9 });
    const desk = await open(library, '/desk', { as: library.helper });
    await scan(desk, 'M1', 'B1');
    await see(verdict(desk), /Lent/);
    await see(desk.getByRole('listitem'), /Ada Sample/);
    await library.admin.post('/desk/returns', { barcode: 'B1' });

    const [{ id }] = await library.rows(`select id from members where card = 'M1'`);
    const page = await open(library, `/members/${id}`, { as: library.admin });
    await button(page, 'Erase').click();
    await see(page.getByRole('dialog'), /until 9 more have been made/);
    await button(page.getByRole('dialog'), 'Erase').click();
    await see(page, 'Member erased');
    await desk
      .getByText(/Ada Sample/)
      .first()
      .waitFor({ state: 'detached', timeout: 25_000 });
  }, 90_000);
});
