import { expect, test } from 'vitest';
import { enrol, lendTo, placesOf } from '../../members/school.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { startLibrary } from '../../support/library.ts';
import { accessibilityFaults, button, confirm, see, withBrowser } from '../browsing.ts';
import { startSmallLibrary } from '../small-library.ts';

const placeOf = async (library, card) => (await placesOf(library)).find((row) => row.card === card);

/** By key, since the button that confirms would ignore a quick click on the same spot. */
const preview = (page) => button(page, 'Preview').press('Enter');

describeInBrowser('a new school year', () => {
  const open = withBrowser();

  test('all leavers are shown first, a second tab is refused, and the year is undone', async () => {
    const library = await startLibrary('sqlite');
    const ids = await enrol(library, (year, letter) => ({ group: year + letter }));
    await lendTo(library, 'P6B25', 'Matilda');
    const before = await placesOf(library);
    const page = await open(library, '/members/classes', { as: library.admin });
    await page.getByRole('link', { name: 'New school year' }).click();
    await see(page, '12 teachers and others stay as they are');
    expect(await accessibilityFaults(page)).toEqual([]);
    await preview(page);
    const leavers = page.getByRole('table', { name: '50 leavers' }).locator('tbody tr');
    await see(leavers.first(), 'Matilda');
    expect(await leavers.count()).toBe(50);
    const other = await open(library, '/members/new-year', { as: library.admin });
    await preview(other);
    expect(await placesOf(library)).toEqual(before);

    await button(page, 'Move 250 up and retire 50').click();
    await see(page, 'The new school year was started on');
    const owing = page.getByRole('table', { name: 'Leavers with books' }).locator('tbody tr');
    await see(owing, 'Matilda');
    expect(await owing.count()).toBe(1);
    await button(other, 'Move 250 up and retire 50').click();
    await see(other, 'has already been started');
    expect(await placeOf(library, 'P3A1')).toMatchObject({ group_name: '4A', number: null });
    expect(await placeOf(library, 'T6A')).toMatchObject({ group_name: '6A', retired_at: null });

    await library.admin.patch(`/members/${ids.P1A1}`, { group: '2B' });
    await confirm(page, 'Undo the new year');
    await see(page, 'The new school year was undone');
    await see(page.getByRole('table', { name: '1 pupil was changed since' }), 'Pupil 1A 1');
    const untouched = (rows) => rows.filter(({ card }) => card !== 'P1A1');
    expect(untouched(await placesOf(library))).toEqual(untouched(before));
  });

  test('the guesses are corrected, and a second run is made on purpose', async () => {
    const library = await startLibrary('sqlite');
    await enrol(library);
    await library.member({ name: 'Owl', card: 'OWL', group: 'Owls', category: 'Pupil' });
    const page = await open(library, '/members/new-year', { as: library.admin });
    await see(page.getByRole('row', { name: /^Owls/ }), 'The next class is not clear');
    await page.getByLabel('Change for Owls').selectOption('Moves up');
    await page.getByLabel('Next class of Owls').fill('Eagles');
    await page.getByLabel('Change for 6-A').selectOption('Moves up');
    await page.getByLabel('Next grade of 6-A').fill('7');
    await button(page, 'Same for the whole grade').click();
    await page.getByLabel('Teacher 1A').check();
    await page.locator('summary', { hasText: '2-A' }).click();
    await page.getByLabel('Pupil 2A 25').uncheck();
    await preview(page);
    await button(page, 'Move 301 up and retire 0').click();
    await button(page, 'Move everyone up again').click();
    const places = ['OWL', 'P6B1', 'T1A', 'P2A25'].map((card) => placeOf(library, card));
    expect(await Promise.all(places)).toMatchObject([
      { group_name: 'Eagles' },
      { grade: '7', group_name: 'B', retired_at: null },
      { grade: '2' },
      { grade: '2', number: 25 },
    ]);

    await see(page, 'This moves them a second time');
    await preview(page);
    await button(page, 'Move 250 up and retire 50').click();
    await see(page, 'The new school year was started on');
    expect((await placeOf(library, 'P1A1')).grade).toBe('3');
  });

  test('a class that is retired by itself leaves its teacher, and its slips go apart', async () => {
    const library = await startSmallLibrary();
    await library.member({
      name: 'Jo Honey',
      card: 'T1',
      grade: '3',
      group: '2',
      category: 'Teacher',
    });
    await library.lend('M1', 'B1');
    await library.lend('T1', 'B2');
    const page = await open(library, '/members/classes', { as: library.admin });
    await button(page.getByRole('row', { name: /^3-2/ }), 'Change or retire').click();
    await page.getByLabel('Membership').selectOption('Retire');
    await button(page, 'Preview').click();
    await see(page, 'Change the teachers too: Jo Honey');
    await button(page, 'Change 1 member').click();
    await see(page, 'Members changed');
    expect((await placeOf(library, 'T1')).retired_at).toBeNull();

    library.passMinutes(30 * 24 * 60);
    const slips = await open(library, '/notices', { as: library.admin });
    await see(slips, 'Left (was 3-2) · Number 1 · Ada Sample');
    await slips.getByLabel('Class', { exact: true }).selectOption('3-2');
    await slips.getByText('Left (was 3-2) · Number 1').waitFor({ state: 'detached' });
    await see(slips, '3-2 · Jo Honey');
  });
});
