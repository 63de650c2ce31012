import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { button, see, tapAndAim, withBrowser } from './browsing.ts';
import { startSmallLibrary } from './small-library.ts';

/** Clicks as a browser reports a click that came soon after another one nearby. */
async function clickAsSecond(target) {
  await target.hover();
  await target.page().mouse.down({ clickCount: 2 });
  await target.page().mouse.up({ clickCount: 2 });
}

describeInBrowser('a click that the browser counts as the second', () => {
  const open = withBrowser();

  async function openShelf() {
    const library = await startSmallLibrary();
    const loanId = await library.lend('M1', 'B1');
    await library.admin.patch('/settings', { unstaffed: true });
    return { library, loanId, page: await open(library, '/shelf', { as: library.ada }) };
  }

  test('works when something was typed since the first', async () => {
    const { library, loanId, page } = await openShelf();
    await button(page, 'Notes').click();
    await page.getByLabel('New note').fill('Page 12 is loose');
    await clickAsSecond(button(page, 'Add the note'));
    await page.getByText('No notes yet').waitFor({ state: 'detached' });
    expect((await library.ada.get(`/loans/${loanId}/notes`)).body.items).toMatchObject([
      { text: 'Page 12 is loose' },
    ]);
  });

  test('works on a button that already stood beside the first', async () => {
    const { library, page } = await openShelf();
    library.passMinutes(24 * 60);
    await button(page, 'Renew').click();
    await see(page, 'Renewed until');
    await clickAsSecond(button(page, 'Return'));
    await see(page, 'Returned');
    expect(await library.loans()).toEqual(['B1 M1 returned']);
  });

  test('does not confirm the dialog that the first one opened', async () => {
    const library = await startSmallLibrary();
    const path = `/books/${library.acts.id}`;
    const page = await open(library, `/titles/copies/${library.acts.id}`, { as: library.admin });
    const writes = [];
    page.on('request', (request) => request.method() !== 'GET' && writes.push(request.url()));
    await button(page, 'Delete this copy').click();
    await clickAsSecond(button(page.getByRole('dialog'), 'Delete this copy'));
    await button(page, 'Cancel').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(writes).toEqual([]);
    expect((await library.admin.get(path)).status).toBe(200);
  });
});

describeInBrowser('a second tap on the same spot', () => {
  const open = withBrowser();

  async function openLoans() {
    const library = await startSmallLibrary();
    for (const barcode of ['B1', 'B2', 'B3']) await library.lend('M1', barcode);
    const proxy = await startFaultProxy(library.url);
    const page = await open(library, '/loans', { as: library.admin, via: proxy });
    const returns = button(page, 'Return');
    const ended = async () => (await library.loans()).filter((loan) => /returned/.test(loan));
    return { proxy, page, returns, ended };
  }

  test('does nothing to the row that has moved up, which works again soon after', async () => {
    const { returns, ended } = await openLoans();
    const tapAgain = await tapAndAim(returns.first());
    await expect.poll(() => returns.count()).toBe(2);
    await tapAgain();
    expect(await returns.first().getAttribute('aria-disabled')).toBe('true');
    expect(await returns.last().getAttribute('aria-disabled')).toBeNull();

    await returns.first().click({ trial: true });
    expect(await ended()).toHaveLength(1);
    await tapAgain();
    await expect.poll(ended).toHaveLength(2);
  });

  test('does nothing else for as long as a lost answer is on show', async () => {
    const { proxy, page, returns, ended } = await openLoans();
    const lost = proxy.truncateReply(/POST \/loans/, { times: Infinity });
    const tapAgain = await tapAndAim(returns.first());
    await see(page, 'The answer was lost, but this is done');
    lost.cancel();
    await expect(returns.first().click({ trial: true, timeout: 3000 })).rejects.toThrow('enabled');
    await tapAgain();
    await button(page, 'Close this notice').click();
    await returns.first().click({ trial: true });
    expect(await ended()).toHaveLength(1);
  });
});
