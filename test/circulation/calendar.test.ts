import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';
import { noon, openDesk } from './desk-setup.ts';

describeEachDatabase('the calendar', (kind) => {
  async function dueDayUnder(settings, at) {
    const desk = await openDesk(kind, { settings });
    desk.setTime(at);
    return (await desk.lend(await desk.member(), await desk.book())).dueOn;
  }

  test('in Sydney, a return at 09:00 on the day after the due day is one day late', async () => {
    const desk = await openDesk(kind, { settings: { timeZone: 'Australia/Sydney' } });
    const book = await desk.book();
    expect((await desk.lend(await desk.member(), book)).dueOn).toBe('2027-03-15');
    desk.setTime('2027-03-16T09:00:00+11:00');
    expect((await desk.checkIn(book)).body.loan.daysOverdue).toBe(1);
  });

  test('a loan that spans a change of daylight saving time is due on the same day', async () => {
    const settings = { timeZone: 'America/New_York' };
    expect(await dueDayUnder(settings, '2027-03-05T23:30:00-05:00')).toBe('2027-03-19');
    expect(await dueDayUnder(settings, '2027-10-30T00:30:00-04:00')).toBe('2027-11-13');
  });

  test('a due day on a closure moves to the next open day', async () => {
    const settings = { closedDates: ['03-15', '2028-03-16/2028-03-17'], closedWeekdays: [6, 7] };
    expect(await dueDayUnder(settings, noon('2028-03-01'))).toBe('2028-03-20');
  });

  test('a closure that is no real day or span is refused by its place in the list', async () => {
    const { admin } = await openDesk(kind);
    for (const text of ['2027-02-30', '13-01', '2027-05-05/2027-05-01', '2027-01-01/02-01', '']) {
      const { status, body } = await admin.patch('/settings', { closedDates: ['02-29', text] });
      expect([status, body.field]).toEqual([400, 'closedDates.1']);
    }
  });

  test('moving due days takes only the open loans that match, to an open day', async () => {
    const desk = await openDesk(kind, { settings: { closedWeekdays: [7] } });
    const [ours, theirs] = [await desk.member({ group: '3' }), await desk.member({ group: '4' })];
    const [a, b, c, d] = await desk.books(4, { type: 'Novel' });
    const loans = [
      await desk.lend(ours, a),
      await desk.lend(ours, b, { dueOn: '2027-06-01' }),
      await desk.lend(ours, c),
      await desk.lend(theirs, d),
    ];
    await desk.checkIn(c);
    const move = {
      dueOn: '2027-03-21',
      dueFrom: '2027-03-01',
      dueTo: '2027-03-20',
      group: '3',
      type: 'Novel',
    };
    const send = (body) => desk.admin.post('/loans/due-dates', body);

    expect((await send({ ...move, preview: true })).body).toMatchObject({ moved: 0, remaining: 1 });
    expect((await send({ ...move, groups: '3' })).body.field).toBe('groups');
    expect((await send({ dueOn: '2027-02-01' })).body.field).toBe('dueOn');
    expect(outcome(await ours.post('/loans/due-dates', move))).toBe('403 FORBIDDEN');
    expect((await send(move)).body).toEqual({
      dueOn: '2027-03-22',
      longer: 1,
      shorter: 0,
      moved: 1,
      remaining: 0,
    });
    const dueDays = await Promise.all(loans.map(async ({ id }) => (await desk.loan(id)).dueOn));
    expect(dueDays).toEqual(['2027-03-22', '2027-06-01', '2027-03-15', '2027-03-15']);
  });

  test('a new due date shortens a loan only when asked to', async () => {
    const desk = await openDesk(kind);
    const [reader, [a, b]] = [await desk.member(), await desk.books(2)];
    const loans = [await desk.lend(reader, a), await desk.lend(reader, b, { dueOn: '2027-06-01' })];
    const move = async (more) =>
      (await desk.admin.post('/loans/due-dates', { dueOn: '2027-04-01', ...more })).body;
    const dueDays = () => Promise.all(loans.map(async ({ id }) => (await desk.loan(id)).dueOn));
    expect(await move({ preview: true })).toMatchObject({ longer: 1, shorter: 1, remaining: 1 });
    expect(await move({})).toMatchObject({ moved: 1, remaining: 0 });
    expect(await dueDays()).toEqual(['2027-04-01', '2027-06-01']);
    expect(await move({ shorten: true })).toMatchObject({ longer: 0, shorter: 1, moved: 1 });
    expect(await dueDays()).toEqual(['2027-04-01', '2027-04-01']);
  });
});

test('a time zone is taken by its name, and never guessed from an abbreviation', async () => {
  const { admin } = await startLibrary('sqlite');
  for (const timeZone of ['BST', 'ist', 'EST', 'JST']) {
    expect((await admin.patch('/settings', { timeZone })).body.field).toBe('timeZone');
  }
  for (const timeZone of ['UTC', 'GMT', 'Europe/London', 'asia/seoul']) {
    expect((await admin.patch('/settings', { timeZone })).status).toBe(200);
    expect((await admin.get('/reports/loans')).status).toBe(200);
  }
});

test('a range that ends before it starts is refused, wherever it is given', async () => {
  const { admin } = await startLibrary('sqlite');
  const move = { dueOn: '2027-04-01', dueFrom: '2027-03-20', dueTo: '2027-03-10' };
  const answers = [
    await admin.post('/loans/due-dates', move),
    await admin.get('/reports/loans?from=2027-03-20&to=2027-03-10'),
    await admin.get('/audit?from=2027-03-20T00:00:00Z&before=2027-03-20T00:00:00Z'),
    await admin.get('/titles?yearFrom=2020&yearTo=2010'),
  ];
  expect(answers.map(({ body }) => `${body.field} ${body.rule}`)).toEqual(
    ['dueFrom', 'from', 'from', 'yearFrom'].map((field) => `${field} reversedRange`),
  );
});
