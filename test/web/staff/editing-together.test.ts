import { expect, test } from 'vitest';
import { describeInBrowser } from '../../support/browser.ts';
import { button, confirm, see, withBrowser } from '../browsing.ts';
import { startSmallLibrary } from '../small-library.ts';

describeInBrowser('two people who edit one record', () => {
  const open = withBrowser();

  test('the second to change a field is shown the first change, and loses nothing', async () => {
    const library = await startSmallLibrary();
    const path = `/titles/${library.matilda.titleId}`;
    const stored = async () => (await library.admin.get(path)).body;
    const page = await open(library, path, { as: library.admin });
    await button(page, 'Edit').click();
    await page.getByLabel('Year').fill('1988');
    await page.getByLabel('Subjects').fill('Schools');
    await library.admin.patch(path, { year: 1990, publisher: 'Sample Press' });
    await button(page, 'Save').click();
    await see(page, 'Meanwhile changed to “1990”');
    await see(page.getByRole('alert'), 'Not saved');
    expect(await stored()).toMatchObject({ year: 1990, subjects: null });

    await library.admin.patch(path, { year: 1991 });
    await button(page, 'Save').click();
    await see(page, 'Meanwhile changed to “1991”');

    await library.lend('M1', 'B2');
    await button(page, 'Save').click();
    await see(page.getByRole('definition'), '1988');
    expect(await stored()).toMatchObject({
      year: 1988,
      subjects: 'Schools',
      publisher: 'Sample Press',
    });
  });

  test("typing the first value again replaces a colleague's too", async () => {
    const library = await startSmallLibrary();
    const path = `/titles/${library.matilda.titleId}`;
    await library.admin.patch(path, { year: 1988 });
    const page = await open(library, path, { as: library.admin });
    await button(page, 'Edit').click();
    await page.getByLabel('Year').fill('1989');
    await library.admin.patch(path, { year: 1990 });
    await button(page, 'Save').click();
    await see(page, 'Meanwhile changed to “1990”');

    await page.getByLabel('Year').fill('1988');
    await button(page, 'Save').click();
    await see(page, 'Saved');
    expect((await library.admin.get(path)).body.year).toBe(1988);
  });

  test("saving one setting does not put a colleague's other setting back", async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/settings/rules', { as: library.admin });
    const rules = page.getByRole('region', { name: 'For everyone' });
    await rules.getByLabel('Loan period (days)').fill('7');
    await library.admin.patch('/rules/default', { maxRenewals: 5 });
    await page.keyboard.press('Enter');
    await see(page, 'Saved');
    expect((await library.admin.get('/rules/default')).body).toMatchObject({
      loanDays: 7,
      maxRenewals: 5,
    });
    await expect.poll(() => rules.getByLabel('Renewals').inputValue()).toBe('5');
    expect(await page.locator(':focus').getAttribute('name')).toBe('loanDays');
  });

  test('what is not saved yet stays when the stored settings change', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/settings/calendar', { as: library.admin });
    await page.getByLabel('Monday').check();
    await page.getByLabel('First day').fill('2027-05-05');
    await button(page, 'Add').click();
    await see(page, '5 May 2027');
    expect(await page.getByLabel('Monday').isChecked()).toBe(true);
  });

  test("a notice's wording that a colleague has just changed is not replaced unasked", async () => {
    const library = await startSmallLibrary();
    const path = '/notices/wording/overdue/en';
    const page = await open(library, '/notices/wording', { as: library.admin });
    await page.getByLabel('Subject').fill('Mine');
    await library.admin.patch(path, { subject: 'Theirs' });
    await button(page, 'Save').click();
    await see(page, 'Meanwhile changed to “Theirs”');
    expect(await page.getByLabel('Subject').inputValue()).toBe('Mine');
    expect((await library.admin.get(path)).body.subject).toBe('Theirs');

    await confirm(page, 'Use the standard wording');
    await expect.poll(() => page.getByLabel('Subject').inputValue()).toBe('Overdue library books');
  });
});
