import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { button, PHONE, see, withBrowser } from './browsing.ts';
import { startSmallLibrary } from './small-library.ts';

describeInBrowser('what a reader is told', () => {
  const open = withBrowser();
  const openAsAda = (library, path) => open(library, path, { as: library.ada, ...PHONE });
  const mark = ({ admin }, { id }, state) => admin.post(`/books/${id}/state`, { state });

  test('the label of a copy that is out of stock lends no other copy', async () => {
    const library = await startSmallLibrary();
    const copy = (barcode) => library.book({ titleId: library.matilda.titleId, barcode });
    for (const state of ['lost', 'damaged', 'withdrawn'])
      await mark(library, await copy(state), state);
    await library.admin.delete(`/books/${(await copy('deleted')).id}`);
    await mark(library, library.acts, 'lost');
    const page = await openAsAda(library, '/shelf');
    for (const [barcode, text] of [
      ['B1', 'recorded as lost'],
      ['deleted', 'no book with this label'],
      ['damaged', 'taken out of use'],
      ['withdrawn', 'taken out of use'],
      ['lost', 'recorded as lost'],
    ]) {
      await page.goto(`/app/b/${barcode}`);
      await see(page, text);
      expect(await button(page, 'Borrow').count()).toBe(0);
    }
    await page.getByRole('link', { name: 'See the other copies' }).tap();
    await button(page, 'Borrow').waitFor();
  });

  test('a reference copy is not offered in the list, its filter or its page', async () => {
    const library = await startSmallLibrary();
    await library.book({ title: 'Atlas', type: 'Reference' });
    await library.admin.post('/rules', { type: 'reference', referenceOnly: true });
    const page = await openAsAda(library, '/catalogue');
    await see(page.getByRole('listitem').filter({ hasText: 'Atlas' }), 'Reference only');
    await page.getByRole('link', { name: 'Atlas' }).tap();
    await see(page, 'For reading in the library only');
    expect(
      await page
        .getByRole('main')
        .getByText(/Available|^Borrow|Place a hold/)
        .count(),
    ).toBe(0);
    await page.goBack();
    await page.getByLabel('Available to borrow').tap();
    await page.getByRole('link', { name: 'Atlas' }).waitFor({ state: 'detached' });
    await see(page, 'Matilda');
  });

  test('a hold whose only copy is lost says so, and leads to its title', async () => {
    const library = await startSmallLibrary();
    await library.ada.post('/holds', { titleId: library.acts.titleId });
    await mark(library, library.acts, 'lost');
    const page = await openAsAda(library, '/shelf');
    await see(page, 'No copy to lend');
    expect(await page.getByText('You are next').count()).toBe(0);
    await page.getByRole('link', { name: 'Human Acts' }).tap();
    await page.getByRole('heading', { name: 'Human Acts' }).waitFor();
    await button(page, 'Cancel the hold').tap();
    await see(page, 'The hold is cancelled');
  });

  test('on unstaffed shelves, a wanted book is set aside, and its next reader is told where', async () => {
    const library = await startSmallLibrary();
    await library.admin.patch('/settings', { unstaffed: true });
    await library.lend('M1', 'B1');
    await library.minjun.post('/holds', { titleId: library.acts.titleId });
    const page = await openAsAda(library, '/b/B1');
    await button(page, 'Return').tap();
    await see(page, 'please set it aside');

    const next = await open(library, '/shelf', { as: library.minjun, ...PHONE });
    await see(next, 'Copy B1 is at 813.7');
    await button(next, 'Borrow').tap();
    await see(next, 'Borrowed. It is due');
    expect(await library.loans()).toEqual(['B1 M1 returned', 'B1 M2']);
  });

  test('a blocked reader sees the reason, which a kiosk is not given', async () => {
    const library = await startSmallLibrary();
    await library.admin.patch(`/members/${library.ada.id}`, {
      blocked: true,
      blockReason: 'Lost card',
    });
    const page = await openAsAda(library, '/shelf');
    await see(page, 'Your card is blocked. Reason: Lost card');
    await page.goto('/app/b/B1');
    await see(page, 'Reason: Lost card');

    const kiosk = await open(library, `/members/${library.minjun.id}`, { as: library.admin });
    await button(kiosk, 'Block').click();
    await see(kiosk, 'They will see this reason');
    const answers = await kiosk.evaluate(async () => {
      const { token } = await (await fetch('/csrf')).json();
      await fetch('/kiosk/session', { method: 'POST', headers: { 'X-CSRF-Token': token } });
      const read = async (path) => (await fetch(path)).text();
      return [await read('/kiosk/scans?code=M1'), await read('/me/shelf')].join();
    });
    expect(answers).toMatch(/Ada Sample.*FORBIDDEN/);
    expect(answers).not.toContain('Lost card');
  });

  test('the link back to the catalogue keeps the search, its filter and its page', async () => {
    const library = await startSmallLibrary();
    for (let number = 1; number <= 25; number++) await library.book({ title: `Sample ${number}` });
    const page = await openAsAda(library, '/catalogue?q=sample&available=true');
    await button(page, 'Next').tap();
    await page.getByRole('listitem').getByRole('link').nth(1).waitFor({ state: 'detached' });
    await page.getByRole('link', { name: /^Sample \d/ }).tap();
    await button(page, 'Borrow').waitFor();
    await page.reload();
    await page.getByRole('main').getByRole('link', { name: 'Catalogue' }).tap();
    await see(page, 'Page 2');
    expect(await page.getByRole('searchbox').inputValue()).toBe('sample');
    expect(await page.getByLabel('Available to borrow').isChecked()).toBe(true);
  });
});
