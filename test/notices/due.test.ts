import { expect, test } from 'vitest';
import { lend } from '../members/setup.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { smtpRefusal, startMailingLibrary } from '../support/smtp-server.ts';

/** Ada has one book, due on Monday 15 March. */
async function start(kind, settings = {}, fields = {}) {
  const library = await startMailingLibrary(kind, settings);
  const ada = await library.member({ name: 'Ada', email: 'ada@home.example', ...fields });
  const loan = await lend(library, ada, { title: '소년이 온다', barcode: 'B1' });
  async function postAt(instant) {
    library.setTime(instant);
    await library.tasks.run('sweep notices');
    return library.post();
  }
  return { library, ada, loan, postAt };
}

describeEachDatabase('notices of due books', (kind) => {
  test('each comes once on its day, and reminders stop', async () => {
    const { library, loan, postAt } = await start(kind);
    const calendar = [];
    for (const day of [
      '03-12',
      '03-13',
      '03-14',
      '03-15',
      '03-16',
      '03-22',
      '03-23',
      '03-30',
      '04-06',
    ]) {
      const mails = [...(await postAt(`2027-${day}T09:00Z`)), ...(await library.post())];
      calendar.push(...mails.map(({ subject }) => `${day} ${subject}`));
    }
    expect(calendar).toEqual([
      '03-13 Library books due soon',
      '03-16 Overdue library books',
      '03-23 Overdue library books',
      '03-30 Overdue library books',
    ]);

    await loan.giveBack();
    await postAt('2027-06-01T09:00Z');
    await library.tasks.run('sweep mail');
    expect(await library.snapshot()).toMatchObject({ notices_given: [], mail: [] });
  });

  test("one message lists all of a member's books and nobody else's", async () => {
    const { library, ada, postAt } = await start(kind);
    await lend(library, await library.member({ email: null }), { title: 'Not Hers' });
    library.setTime('2027-03-03T09:00Z');
    await lend(library, ada, { title: 'Braces {name} $&', barcode: 'B2' });
    const mails = await postAt('2027-03-18T09:00Z');
    expect(mails).toMatchObject([
      { to: 'ada@home.example', from: { name: 'Hill Library', address: 'desk@library.example' } },
    ]);
    expect(mails[0].text.trim().split('\n\n')).toEqual([
      'Hello Ada,',
      'Please return what is overdue as soon as you can:',
      '- 소년이 온다 (B1): due March 15, 2027, 3 days overdue\n' +
        '- Braces {name} $& (B2): due March 17, 2027, 1 day overdue',
      'Hill Library',
    ]);
  });

  test('in Seoul it is in Korean, and waits for the morning there', async () => {
    const { postAt } = await start(
      kind,
      { language: 'ko', timeZone: 'Asia/Seoul' },
      { name: '김하늘' },
    );
    expect(await postAt('2027-03-16T00:30+09:00')).toEqual([]);
    const [mail] = await postAt('2027-03-16T08:00+09:00');
    expect(mail.subject).toBe('연체 도서 안내');
    expect(mail.text).toContain('김하늘 님');
    expect(mail.text).toContain('소년이 온다 (B1): 반납일 2027년 3월 15일, 1일 연체');
  });

  test('overdue notices are spaced out for a member, and each book still gets all of its own', async () => {
    const { library, ada, loan, postAt } = await start(kind);
    await library.admin.patch('/settings/notices', { dueSoon: false });
    library.setTime('2027-03-02T09:00Z');
    await lend(library, ada, { barcode: 'B2' });
    const calendar = [];
    for (const day of ['03-16', '03-17', '03-18', '03-23', '03-24', '03-30', '04-06', '04-13']) {
      const mails = await postAt(`2027-${day}T09:00Z`);
      calendar.push(...mails.map(({ text }) => `${day} ${text.match(/B\d/g)}`));
      if (day === '03-16') await loan.giveBack();
    }
    expect(calendar).toEqual(['03-16 B1', '03-23 B2', '03-30 B2', '04-06 B2']);
  });

  test.for([
    ['overdue', '03-16', '03-17', '03-23'],
    ['due-soon', '03-13', '03-14', '03-15'],
  ])(
    'after an outage over midnight, one %s notice lists both books',
    async ([, first, second, later]) => {
      const { library, ada, postAt } = await start(kind);
      library.setTime('2027-03-02T09:00Z');
      await lend(library, ada, { barcode: 'B2' });
      await library.admin.patch('/settings/notices', { dueSoon: first < '03-16' });
      library.smtp.hooks.connection = () => smtpRefusal(421, 'Closed');
      await postAt(`2027-${first}T09:00Z`);
      library.smtp.hooks.connection = () => {};
      const mails = await postAt(`2027-${second}T09:00Z`);
      expect(mails.map(({ text }) => text.match(/B\d/g))).toEqual([['B1', 'B2']]);
      expect([...(await library.post()), ...(await postAt(`2027-${later}T09:00Z`))]).toEqual([]);
    },
  );

  test('a moved due date gets its own notice', async () => {
    const { library, postAt } = await start(kind);
    expect(await postAt('2027-03-13T09:00Z')).toHaveLength(1);
    await library.execute(`update loans set due_on = '2027-03-14'`);
    expect((await library.post())[0].text).toContain('due March 14');
  });

  test('a kind that is switched off is not mailed', async () => {
    const { library, postAt } = await start(kind);
    await library.admin.patch('/settings/notices', { dueSoon: false });
    expect(await postAt('2027-03-14T09:00Z')).toEqual([]);
    expect(await postAt('2027-03-16T09:00Z')).toHaveLength(1);
  });

  test('where closed days do not count, the first notice waits for an open one', async () => {
    const { postAt } = await start(kind, { closedWeekdays: [2], countClosedDays: false });
    expect(await postAt('2027-03-16T09:00Z')).toEqual([]);
    expect((await postAt('2027-03-17T09:00Z'))[0].text).toContain('1 day overdue');
  });
});
