import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startEmptyLibrary } from '../support/library.ts';
import { accessibilityFaults, button, see, withBrowser } from './browsing.ts';
import { PASSWORD, verdict } from './small-library.ts';

const LIST = 'Title,Author\nMatilda,Roald Dahl\n소년이 온다,한강\n';

describeInBrowser('the first run', () => {
  const open = withBrowser();

  async function openSetupLink(options) {
    const library = await startEmptyLibrary('sqlite');
    const page = await open(library, library.setupLink.split('/app')[1], options);
    return { library, page };
  }

  test('leads from the set-up link to the checkout of an imported book, with no scanner', async () => {
    const { library, page } = await openSetupLink({ timezoneId: 'Asia/Seoul' });
    await page.getByLabel('Library name').fill('Hill Library');
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, 'Next').click();
    await page.getByLabel('At the desk only').check();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, 'Next').click();
    await page.getByLabel('Your name').fill('Sample Volunteer');
    await page.getByLabel('Password').fill(PASSWORD);
    await button(page, 'Open the library').click();

    await page.getByRole('link', { name: 'Import a file' }).click();
    const file = { name: 'books.csv', mimeType: 'text/csv', buffer: Buffer.from(LIST) };
    await page.locator('input[type=file]').setInputFiles(file);
    await button(page, 'Import 2 books').click();
    await page.getByRole('link', { name: 'Open the desk' }).click();
    await see(page, 'Ready to lend');
    await page.keyboard.type('volun');
    await page.getByRole('option', { name: 'Sample Volunteer' }).click();
    await page.keyboard.type('소년');
    await page.getByRole('option', { name: '소년이 온다' }).click();
    await see(verdict(page), /^Lent$/);

    const admin = library.visitor();
    await admin.signIn('admin', PASSWORD);
    expect((await admin.get('/loans')).body.items).toMatchObject([
      { title: '소년이 온다', memberName: 'Sample Volunteer', returnedAt: null },
    ]);
    expect((await admin.get('/settings')).body).toMatchObject({
      libraryName: 'Hill Library',
      timeZone: 'Asia/Seoul',
      language: 'en',
      selfService: false,
    });
  }, 120_000);

  test("speaks the browser's Korean, says what is wrong with a field, and leads to adding a book", async () => {
    const { library, page } = await openSetupLink({ locale: 'ko-KR' });
    await page.getByLabel('도서관 이름').fill('언덕 도서관');
    await button(page, '다음').click();
    await button(page, '다음').click();
    await page.getByLabel('이름').fill('  ');
    await page.getByLabel('비밀번호').fill(PASSWORD);
    await button(page, '도서관 열기').click();
    await see(page, '꼭 입력해야 합니다.');
    await page.keyboard.type('김사서\n');

    await page.getByRole('link', { name: '한두 권 입력' }).click();
    await page.locator('input[name=title]').waitFor();
    expect((await library.visitor().get('/library')).body).toMatchObject({
      libraryName: '언덕 도서관',
      language: 'ko',
      needsSetup: false,
    });
  });

  test('says so when the chosen language cannot be downloaded', async () => {
    const { page } = await openSetupLink();
    await page.route('**/messages-ko-*', (route) => route.abort());
    await page.getByRole('combobox', { name: 'Language' }).selectOption('ko');
    await see(page.getByRole('alert'), 'The server cannot be reached');
  });

  test('without its link, says where to find it', async () => {
    await see(await open(await startEmptyLibrary('sqlite'), '/'), 'Open the set-up link');
  });
});
