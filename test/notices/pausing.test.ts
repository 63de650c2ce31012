import { expect, test } from 'vitest';
import { browser, lend } from '../members/setup.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { smtpRefusal, startMailingLibrary, startSmtpServer } from '../support/smtp-server.ts';

const QUOTA = smtpRefusal(550, '5.4.5 Daily user sending limit exceeded');

/** Each of so many readers has a book that became overdue this morning. */
async function start(kind, count) {
  const library = await startMailingLibrary(kind);
  for (let index = 0; index < count; index++) {
    await lend(library, await library.member({ email: `r${index}@home.example` }));
  }
  library.setTime('2027-03-16T09:00Z');
  const status = async () => (await library.admin.get('/mail/status')).body;
  const statuses = async () =>
    (await library.rows('select status from mail order by id')).map(({ status }) => status);
  function postAt(instant) {
    library.setTime(instant);
    return library.post();
  }
  return { library, hooks: library.smtp.hooks, status, statuses, postAt };
}

describeEachDatabase('a refusal of the account', (kind) => {
  test.for([
    ['message', QUOTA, 'quota'],
    ['recipient', smtpRefusal(554, '5.7.1 Relay access denied'), 'sender'],
    ['recipient', smtpRefusal(530, '5.7.0 Authentication required'), 'password'],
    ['message', smtpRefusal(554, 'Words that nobody has seen before'), 'refused'],
  ])(
    'at the %s (%s) pauses every server, and loses nothing in six weeks',
    async ([stage, refusal, reason]) => {
      const { library, hooks, status, statuses, postAt } = await start(kind, 5);
      let tries = 0;
      hooks[stage] = () => ++tries && refusal;
      await library.post();
      await library.post(await library.secondServer());
      expect(tries).toBe(3);
      expect(await status()).toMatchObject({
        waiting: 5,
        paused: { reason, error: expect.stringContaining(refusal.message) },
        nextTryAt: '2027-03-16T09:01:00.000Z',
      });
      await postAt('2027-03-24T09:00Z');
      await postAt('2027-04-27T09:00Z');
      await library.tasks.run('sweep mail');
      expect(await statuses()).toEqual(Array(5).fill('waiting'));

      hooks[stage] = () => {};
      const mails = await postAt('2027-04-27T10:00Z');
      expect(mails.map(({ text }) => text)).toEqual(
        Array(5).fill(expect.stringContaining('43 days')),
      );
      expect(await status()).toMatchObject({ waiting: 0, paused: null });
      expect(await postAt('2027-04-28T10:00Z')).toEqual([]);
    },
  );

  test('ends at "Send now", which does not wait for the hour either', async () => {
    const { library, hooks, status, statuses, postAt } = await start(kind, 4);
    await postAt('2027-03-16T06:00Z');
    expect(await status()).toMatchObject({ waiting: 0, nextNoticesAt: '2027-03-16T08:00:00.000Z' });
    hooks.message = () => QUOTA;
    expect(outcome(await library.admin.post('/mail/send'))).toBe('202');
    await expect.poll(async () => (await status()).paused?.reason).toBe('quota');
    await library.post();
    hooks.message = () => {};
    await library.admin.post('/mail/send');
    expect(await library.post()).toHaveLength(4);
    expect(await statuses()).toEqual(Array(4).fill('sent'));
  });

  test('"Send now" does not send again what is on its way', async () => {
    const { library, hooks } = await start(kind, 1);
    const other = await library.secondServer();
    hooks.message = () => QUOTA;
    await library.post();
    hooks.message = async () => {
      hooks.message = () => {};
      await library.admin.post('/mail/send');
      await other.tasks.run('send mail');
    };
    await library.admin.post('/mail/send');
    expect(await library.post()).toHaveLength(1);
  });

  test('for a wrong or missing password is shown, and ends when it is corrected', async () => {
    const { library, status, postAt } = await start(kind, 2);
    const smtp = await startSmtpServer({
      onAuth: ({ password }, _session, done) =>
        password === 'right' ? done(null, { user: 'desk' }) : done(new Error('No')),
    });
    const save = (fields) => library.admin.patch('/settings/mail', fields);
    await save({ ...smtp.settings, user: 'desk' });
    expect((await status()).paused.reason).toBe('passwordMissing');
    expect(outcome(await library.admin.post('/mail/send'))).toBe('409 MAIL_NOT_SET_UP');
    await save({ password: 'wrong' });
    await library.post();
    await postAt('2027-03-16T09:01Z');
    expect(await status()).toMatchObject({ waiting: 2, paused: { reason: 'password' } });
    await save({ password: 'right' });
    await postAt('2027-03-16T09:02Z');
    expect(smtp.inbox).toHaveLength(2);
  });

  test('that only some messages get blocks neither the others nor a link', async () => {
    const { library, hooks, statuses, postAt } = await start(kind, 5);
    hooks.recipient = (to) => (to < 'r3' ? smtpRefusal(554, 'Relay access denied') : null);
    expect(await library.post()).toEqual([]);
    await (await browser(library)).post('/login/link', { email: 'r4@home.example' });
    await postAt('2027-03-16T09:00:30Z');
    expect(await statuses()).toEqual(['waiting', 'waiting', 'waiting', 'sent', 'sent', 'sent']);
  });

  test('is not assumed where the next message is taken', async () => {
    const { library, hooks, status, statuses } = await start(kind, 2);
    hooks.message = ({ to }) => (to < 'r1' ? smtpRefusal(554, '5.7.1 Against policy') : null);
    await library.post();
    expect([await statuses(), (await status()).paused]).toEqual([['failed', 'sent'], null]);
  });
});
