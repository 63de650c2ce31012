import { expect, test } from 'vitest';
import { describeInBrowser } from '../../support/browser.ts';
import { startEmptyLibrary } from '../../support/library.ts';
import { button, see, withBrowser } from '../browsing.ts';
import { PASSWORD, startSmallLibrary } from '../small-library.ts';

const holds = (field, value) =>
  expect.poll(() => field.inputValue(), { timeout: 10_000 }).toBe(value);

describeInBrowser('drafts', () => {
  const open = withBrowser();

  test('a note outlives its dialog, for its own loan and until it is saved', async () => {
    const library = await startSmallLibrary();
    await library.lend('M1', 'B1');
    await library.lend('M1', 'B2');
    const page = await open(library, '/loans', { as: library.admin });
    const note = page.getByLabel('New note');
    const openNotes = (name) => button(page.getByRole('row', { name }), 'Notes').click();
    await openNotes('Matilda');
    await note.fill('The cover is torn');
    await page.keyboard.press('Escape');
    await openNotes('Human Acts');
    await holds(note, '');
    await page.keyboard.press('Escape');
    await openNotes('Matilda');
    await holds(note, 'The cover is torn');
    await button(page, 'Add the note').click();
    await holds(note, '');
    await page.keyboard.press('Escape');
    await openNotes('Matilda');
    await holds(note, '');
    expect(await library.rows('select text from loan_notes')).toEqual([
      { text: 'The cover is torn' },
    ]);
  });

  test('a wording outlives the choice of another, until it is discarded', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/notices/wording?kind=overdue', { as: library.admin });
    const [subject, kind] = [
      page.getByLabel('Subject'),
      page.getByRole('combobox', { name: 'Notice' }),
    ];
    const usual = await subject.inputValue();
    await subject.fill('Please bring it back');
    await kind.selectOption('hold-ready');
    await holds(subject, 'Your hold is ready');
    await kind.selectOption('overdue');
    await holds(subject, 'Please bring it back');
    await see(page.getByRole('region', { name: 'Preview' }), 'Please bring it back');
    await button(page, 'Discard').click();
    await holds(subject, usual);
    await see(page.getByRole('region', { name: 'Preview' }), usual);
  });

  test("a draft does not replace a colleague's newer value unseen, and Cancel drops it", async () => {
    const library = await startSmallLibrary();
    const path = `/members/${library.ada.id}`;
    const page = await open(library, path, { as: library.admin });
    const dialog = page.getByRole('dialog');
    const name = dialog.locator('[name=name]');
    await button(page, 'Edit').click();
    await name.fill('Ada Mine');
    await page.keyboard.press('Escape');
    await library.admin.patch(path, { name: 'Ada Theirs', email: 'new@library.example' });
    await page.getByRole('link', { name: 'Members', exact: true }).first().click();
    await page.getByRole('link', { name: 'Ada Theirs' }).click();
    await see(page, 'new@library.example');

    await button(page, 'Edit').click();
    await holds(name, 'Ada Mine');
    await holds(dialog.locator('[name=email]'), 'new@library.example');
    await button(dialog, 'Save').click();
    await see(dialog, 'Meanwhile changed to “Ada Theirs”');
    expect((await library.admin.get(path)).body.name).toBe('Ada Theirs');
    await button(dialog, 'Cancel').click();
    await button(page, 'Edit').click();
    await holds(name, 'Ada Theirs');
  });

  test('ticked boxes outlive a visit to another page, and are then saved', async () => {
    const library = await startSmallLibrary();
    const page = await open(library, '/settings/calendar', { as: library.admin });
    await page.getByLabel('Sunday').check();
    await page.getByRole('link', { name: 'Lending rules' }).click();
    await see(page, 'Hold pickup period');
    await page.goBack();
    await see(page, 'What you typed earlier is not saved yet');
    await button(page, 'Save').click();
    await see(page, /^Saved/);
    expect((await library.admin.get('/settings')).body.closedWeekdays).toEqual([7]);
  });

  test('Back in set-up keeps everything but the password', async () => {
    const library = await startEmptyLibrary('sqlite');
    const page = await open(library, library.setupLink.split('/app')[1]);
    await page.getByLabel('Library name').fill('Hill Library');
    await button(page, 'Next').click();
    await button(page, 'Next').click();
    await page.getByLabel('Password').fill(PASSWORD);
    await page.getByLabel('Your name').fill('Sample Volunteer');
    await button(page, 'Back').click();
    await button(page, 'Next').click();
    await holds(page.getByLabel('Your name'), 'Sample Volunteer');
    await holds(page.getByLabel('Password'), '');
  });
});
