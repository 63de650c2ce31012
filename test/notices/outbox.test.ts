import { expect, test } from 'vitest';
import { browser, lend } from '../members/setup.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { smtpRefusal, startMailingLibrary } from '../support/smtp-server.ts';

/** Each of so many readers has a book that became overdue this morning. */
async function start(kind, count = 1) {
  const library = await startMailingLibrary(kind);
  const loans = [];
  for (let index = 0; index < count; index++) {
    loans.push(await lend(library, await library.member({ email: `r${index}@home.example` })));
  }
  library.setTime('2027-03-16T09:00Z');
  const entries = async () => (await library.admin.get('/mail')).body.items;
  return { library, hooks: library.smtp.hooks, loans, entries };
}

describeEachDatabase('the outbox', (kind) => {
  test('servers that share it send each notice once', async () => {
    const { library, entries } = await start(kind, 12);
    const servers = [library, await library.secondServer(), await library.secondServer()];
    const mails = (await Promise.all(servers.map((server) => library.post(server)))).flat();
    expect(mails).toHaveLength(12);
    expect(new Set(mails.map(({ to }) => to)).size).toBe(12);
    expect(new Set(mails.map(({ messageId }) => messageId)).size).toBe(12);
    expect(await entries()).toMatchObject(Array(12).fill({ status: 'sent', attempts: 1 }));
  });

  test('a message refused for now is sent later, under the same Message-ID', async () => {
    const { library, hooks, entries } = await start(kind);
    hooks.message = () => smtpRefusal(451, 'Try later');
    const [first] = await library.post();
    expect(await entries()).toMatchObject([
      { status: 'waiting', error: expect.stringContaining('Try later') },
    ]);
    hooks.message = () => {};
    expect(await library.post()).toEqual([]);
    library.setTime('2027-03-16T09:01Z');
    expect(await library.post()).toEqual([first]);
    expect(first.messageId).toMatch(/^<.+@library\.example>$/);
    expect(await entries()).toMatchObject([{ status: 'sent', attempts: 2, error: null }]);
  });

  test('when a server stalls after sending, another sends it again in time', async () => {
    const { library, hooks, entries } = await start(kind);
    library.setTime('2027-03-02T09:00Z');
    const other = await library.secondServer();
    await other.tasks.run();
    library.setTime('2027-03-16T09:00Z');
    const seenMeanwhile = [];
    hooks.message = async () => {
      hooks.message = () => {};
      seenMeanwhile.push(await library.post(other));
      library.setTime('2027-03-16T09:05Z');
      seenMeanwhile.push(await library.post(other));
    };
    await library.post();
    const [[original, ...early], [copy]] = seenMeanwhile;
    expect(early).toEqual([]);
    expect(copy).toEqual(original);
    expect(await entries()).toMatchObject([{ status: 'sent' }]);
  });

  test('a dead address fails alone, and staff can try again once it is corrected', async () => {
    const { library, hooks, entries } = await start(kind, 2);
    hooks.recipient = (to) => (to.startsWith('r0') ? smtpRefusal(550, `<${to}> unknown`) : null);
    expect(await library.post()).toMatchObject([{ to: 'r1@home.example' }]);
    const [failed] = (await library.admin.get('/mail?status=failed')).body.items;
    expect(failed.error).toContain('550 <…> unknown');

    await library.admin.patch(`/members/${failed.memberId}`, { email: 'right@home.example' });
    const retry = () => library.admin.post(`/mail/${failed.id}/retry`);
    expect(outcome(await retry())).toBe('204');
    expect(await library.post()).toMatchObject([{ to: 'right@home.example' }]);
    expect(await entries()).toMatchObject([{ status: 'sent' }, { status: 'sent' }]);
    expect(outcome(await retry())).toBe('409 MAIL_NOT_RETRYABLE');
  });

  test('a waiting notice is dropped when the book comes back, and given up after three days', async () => {
    const { library, hooks, loans, entries } = await start(kind, 2);
    hooks.recipient = () => smtpRefusal(452, 'Mailbox full');
    await library.post();
    await loans[0].giveBack();
    library.setTime('2027-03-17T09:00Z');
    await library.post();
    expect(await entries()).toMatchObject([{ status: 'waiting' }]);
    library.setTime('2027-03-19T09:00Z');
    await library.post();
    expect(await entries()).toMatchObject([
      { status: 'failed', error: expect.stringContaining('Mailbox full') },
    ]);
  });

  test('a link that was never tried in time is stored with a code, and shown with a sentence', async () => {
    const { library, entries } = await start(kind);
    await library.execute(
      `insert into mail (message_id, kind, address, priority, next_try_at, expires_at, created_at)
       values ('<1@library.example>', 'sign-in', 'r0@home.example', 0,
         '2027-03-16T08:00:00.000Z', '2027-03-16T09:00:00.000Z', '2027-03-16T08:00:00.000Z')`,
    );
    await library.tasks.run('send mail');
    expect(library.smtp.inbox).toEqual([]);
    expect(await library.rows('select error from mail')).toEqual([{ error: 'expired' }]);
    expect(await entries()).toMatchObject([
      { status: 'failed', error: 'It could not be sent in time.', reason: 'expired' },
    ]);
  });

  test('while the mail server turns callers away, one message is tried a turn and none is lost', async () => {
    const { library, hooks, entries } = await start(kind, 3);
    hooks.connection = () => smtpRefusal(554, 'Closed for repairs');
    expect(await library.post()).toEqual([]);
    const waiting = await entries();
    expect(waiting.map(({ status, attempts }) => `${status} ${attempts}`).sort()).toEqual([
      'waiting 0',
      'waiting 0',
      'waiting 1',
    ]);
    hooks.connection = () => {};
    library.setTime('2027-03-16T09:01Z');
    expect(await library.post()).toHaveLength(3);
  });

  test('a link that someone is waiting for goes before the notices', async () => {
    const { library, hooks } = await start(kind, 3);
    const visitor = await browser(library);
    hooks.message = async () => {
      hooks.message = () => {};
      await visitor.post('/login/link', { email: 'r2@home.example' });
    };
    const subjects = (await library.post()).map(({ subject }) => subject.split(' ')[0]);
    expect(subjects).toEqual(['Overdue', 'Sign', 'Overdue', 'Overdue']);
  });
});
