import { expect, test } from 'vitest';
import { describeInBrowser } from '../../support/browser.ts';
import { START, startLibrary } from '../../support/library.ts';
import { see, withBrowser } from '../browsing.ts';

describeInBrowser('the outbox', () => {
  const open = withBrowser();

  test('offers to send a failed notice again, but not a failed link', async () => {
    const library = await startLibrary('sqlite');
    const { id } = await library.member({ name: 'Ada' });
    const failed = (kind, member_id) => ({
      kind,
      member_id,
      message_id: `<${kind}@library.test>`,
      priority: 1,
      status: 'failed',
      error: `No ${kind} mail`,
      next_try_at: START,
      expires_at: START,
      created_at: START,
      finished_at: START,
    });
    await library.database.transaction((tx) =>
      tx.insertRows('mail', [failed('overdue', id), failed('sign-in', null)]).execute(),
    );
    const page = await open(library, '/notices/mail', { as: library.admin });
    await see(page, 'No sign-in mail');
    const retriesOf = (kind) =>
      page
        .getByRole('row')
        .filter({ hasText: `No ${kind} mail` })
        .getByRole('button')
        .count();
    expect([await retriesOf('overdue'), await retriesOf('sign-in')]).toEqual([1, 0]);
  });
});
