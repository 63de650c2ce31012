import { expect, test } from 'vitest';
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

  test('a leaver is marked at the desk, and once erased is out of its stored notes', async () => {
    const library = await startSmallLibrary();
    const [{ id }] = await library.rows(`select id from members where card = 'M1'`);
    await library.admin.patch(`/members/${id}`, { grade: '6', group: '2' });
    const steps = [{ who: { ids: [id] }, set: { retired: true } }];
    await library.admin.post('/members/bulk', { steps });
    const page = await open(library, '/desk', { as: library.admin });
    await scan(page, 'M1');
    await see(page.getByRole('complementary'), /Left \(was 6-2\)/);

    await page.goto(page.url().replace('/desk', `/members/${id}`));
    const note = { key: 'k', name: 'found', lostBy: 'Ada Sample', lostById: id, reasons: [] };
    const item = 'lendonce-desk-instruction k';
    await page.evaluate((pair) => localStorage.setItem(...pair), [item, JSON.stringify(note)]);
    await page.reload();
    await button(page, 'Erase').click();
    await button(page.getByRole('dialog'), 'Erase').click();
    await see(page, 'Member erased');
    const stored = await page.evaluate((name) => localStorage.getItem(name), item);
    expect(JSON.parse(stored)).toEqual({ key: 'k', name: 'found', lostBy: null, reasons: [] });
  });
});
