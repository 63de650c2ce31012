import { chromium } from 'playwright-core';
import { required } from '../../test/support/programs.ts';
import { PASSWORD } from './library.ts';
import type { Stopwatch } from './stopwatch.ts';

const SCREENS =
  'desk catalogue catalogue/1 titles titles/copies members members/1 loans holds dashboard';
const VISITS = 3;

/**
 * Opens each main screen afresh, with its scripts cached, until its last answer has come. The cards
 * that a desk fetches for working offline do not count, since nothing waits for them.
 */
export async function timeScreens(libraries: Stopwatch[]) {
  const browser = await chromium.launch({ executablePath: required('chromium') });
  try {
    for (const { url, times } of libraries) {
      const page = await browser.newPage({ baseURL: url, locale: 'en' });
      const { token } = await (await page.request.get('/csrf')).json();
      await page.request.post('/login', {
        form: { username: 'ADMIN', password: PASSWORD, _csrf: token },
      });
      for (const screen of SCREENS.split(' ')) {
        const visits: number[] = [];
        while (visits.length <= VISITS) {
          await page.goto(`/app/${screen}`, { waitUntil: 'networkidle' });
          const ends = await page.evaluate(() =>
            performance
              .getEntriesByType('resource')
              .filter(({ name }) => !name.includes('/desk/cards'))
              .map(({ startTime, duration }) => startTime + duration),
          );
          visits.push(Math.max(...ends));
        }
        times.set(`Screen /app/${screen}`, visits.slice(1));
      }
      await page.close();
    }
  } finally {
    await browser.close();
  }
}
