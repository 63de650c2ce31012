import { expect, test } from 'vitest';
import { describeInBrowser } from '../../support/browser.ts';
import { startLibrary } from '../../support/library.ts';
import { withBrowser } from '../browsing.ts';

describeInBrowser('the API reference', () => {
  const open = withBrowser();

  test('leads to the OpenAPI file, which describes the routes and their error codes', async () => {
    const library = await startLibrary('sqlite');
    const page = await open(library, '/api', { as: library.admin });
    const answer = page.waitForResponse('**/openapi.json');
    await page.getByRole('link', { name: '/openapi.json' }).click();
    const { paths } = await (await answer).json();
    expect(JSON.stringify(paths['/titles'].post)).toContain('TITLE_EXISTS');
  });
});
