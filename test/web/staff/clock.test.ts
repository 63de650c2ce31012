import { expect, test } from 'vitest';
import { AHEAD, ELSEWHERE } from '../../clock/setup.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { START, startLibrary } from '../../support/library.ts';
import { accessibilityFaults, button, see, settled, withBrowser } from '../browsing.ts';

describeInBrowser('a wrong clock', () => {
  const open = withBrowser();

  test("an admin at the server's computer is asked once after a jump", async () => {
    const library = await startLibrary('sqlite');
    library.jumpTo(AHEAD);
    const page = await open(library, '/desk', { as: library.admin });
    await see(page, /Is it 29 Feb 2028.* now\? Before that, the server's clock said 1 Mar 2027/);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "The server's time is right").click();
    await page.getByText(/Is it .* now/).waitFor({ state: 'hidden' });
    expect(await library.services.clockStatus()).toBe('confirmed');
  });

  test('a librarian on another computer confirms it without being asked', async () => {
    const library = await startLibrary('sqlite', { trustProxy: '127.0.0.1' });
    const librarian = await library.member({ role: 'librarian' });
    library.jumpTo(AHEAD);
    const page = await open(library, '/loans', { as: librarian, extraHTTPHeaders: ELSEWHERE });
    await expect.poll(library.services.clockStatus, { timeout: 10_000 }).toBe('confirmed');
    await settled(page);
    expect(await page.getByText(/server's clock/).count()).toBe(0);
  });

  test.for(['helper', 'librarian'])(
    'a %s whose clock disagrees is told both times',
    async (role) => {
      const library = await startLibrary('sqlite');
      const member = await library.member({ role });
      library.jumpTo(AHEAD);
      const page = await open(library, '/desk', { as: member });
      await page.clock.setSystemTime(new Date(START));
      await page.reload();
      await see(page, /server's clock says 29 Feb 2028.* this computer's says 1 Mar 2027.*Correct/);
    },
  );
});
