import { expect, onTestFinished, test, vi } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase, scratchFolder } from '../support/databases.ts';
import { START } from '../support/library.ts';
import { AHEAD, BEHIND, later, openSchool } from './setup.ts';

const CORRECTED = later(0.1);

async function retireSomeone(school) {
  await school.admin.patch('/settings/members', { eraseRetiredAfterDays: 30 });
  const { id } = await school.member({ name: 'Leaver' });
  const steps = [{ who: { ids: [id] }, set: { retired: true } }];
  await school.admin.post('/members/bulk', { steps });
  return async () => (await school.admin.get(`/members/${id}`)).status === 404;
}

async function shelveHold(school) {
  const [ada, ben, book] = [await school.member(), await school.member(), await school.book()];
  await school.lend(ada, book);
  const { id } = (await ben.post('/holds', { titleId: book.titleId })).body;
  await school.takeBack(book);
  return () => school.read(`/holds/${id}`);
}

const addBookOnce = (school) => school.admin.post('/books', { title: 'Once' }, { key: 'once' });
const subjects = (school) => school.inbox.splice(0).map(({ subject }) => subject);

describeEachDatabase('a clock that is a year ahead', (kind) => {
  test('erases nobody, sweeps no key, expires no hold and mails nothing', async () => {
    const school = await openSchool(kind);
    const [isErased, hold] = [await retireSomeone(school), await shelveHold(school)];
    await school.lend(await school.member({ email: 'ada@home.example' }), await school.book());
    const { body } = await addBookOnce(school);
    await school.restartAt(AHEAD);
    await school.restartAt(CORRECTED);

    expect(await school.status()).toBe('confirmed');
    expect(await isErased()).toBe(false);
    expect((await addBookOnce(school)).body).toEqual(body);
    expect((await hold()).status).toBe('ready');
    expect(subjects(school)).toEqual([]);
  });

  test('holds back a notice that was queued before, but sends a link', async () => {
    const school = await openSchool(kind);
    const email = 'ada@home.example';
    await school.lend(await school.member({ email }), await school.book());
    await school.work();
    school.server.setTime(later(15));
    await school.server.tasks.run('queue overdue');
    school.server.jumpTo(AHEAD);
    const visitor = school.visitor();
    await visitor.fetchCsrfToken();
    await visitor.post('/password-reset', { email });
    await school.work();
    expect(subjects(school)).toEqual([expect.stringMatching(/password/i)]);
    school.server.jumpTo(later(15.1));
    await school.work();
    expect(subjects(school)).toEqual(['Overdue library books']);
  });

  test('prints no slip for the days that it skipped, until they are confirmed', async () => {
    const school = await openSchool(kind);
    await school.lend(await school.member(), await school.book());
    await school.work();
    school.server.jumpTo(AHEAD);
    const slips = async () => (await school.read('/notices?kind=overdue')).items;
    expect(await slips()).toEqual([]);
    await school.confirm();
    expect(await slips()).toMatchObject([{ books: [{ daysOverdue: 351 }] }]);
  });

  test('after a day of running only erasure still waits, for a person', async () => {
    const school = await openSchool(kind);
    const [isErased, hold] = [await retireSomeone(school), await shelveHold(school)];
    await school.restartAt(AHEAD);
    await school.runUntil(later(1, AHEAD));
    expect([(await hold()).status, await isErased()]).toEqual(['expired', false]);
    await school.confirm();
    await school.server.tasks.run('clock');
    await expect.poll(isErased).toBe(true);
  });

  test('suspends nobody, and its loans and holds count from the correction', async () => {
    const school = await openSchool(kind);
    const ada = await school.member({ email: 'ada@home.example' });
    const [old, kept, out] = [await school.book(), await school.book(), await school.book()];
    await school.lend(ada, old);
    const renewed = (await school.lend(await school.member(), kept)).body;
    await school.work();
    school.server.jumpTo(AHEAD);
    const loan = (await school.lend(ada, out)).body;
    expect((await school.takeBack(old)).body.loan.suspendedUntil).toBeNull();
    expect((await school.admin.post(`/loans/${renewed.id}/renew`)).status).toBe(200);
    const hold = await shelveHold(school);

    school.server.jumpTo(CORRECTED);
    expect(await school.datedInFuture()).not.toEqual([]);
    expect(outcome(await school.lend(await school.member(), old))).toBe('201');
    expect(await school.datedInFuture()).toEqual([]);
    expect(await school.read(`/loans/${loan.id}`)).toMatchObject({
      loanedAt: CORRECTED,
      dueOn: '2027-03-15',
    });
    expect((await school.read(`/loans/${renewed.id}`)).dueOn).toBe('2027-03-29');
    const undone = await school.admin.post('/desk/undo', { loanId: renewed.id, scan: 'renewal' });
    expect(undone.body.loan.dueOn).toBe('2027-03-15');
    expect((await hold()).expiresOn).toMatch(/^2027-03/);
    await school.runUntil(later(15));
    expect(subjects(school)).toEqual(['Overdue library books']);
  });

  test('that was trusted blocks no undo of a later return', async () => {
    const school = await openSchool(kind);
    const [ada, book] = [await school.member(), await school.book()];
    await school.runUntil(AHEAD);
    const misdated = (await school.lend(ada, book)).body;
    await school.takeBack(book);
    await school.restartAt(CORRECTED);
    await school.confirm();
    const loan = (await school.lend(ada, book)).body;
    await school.takeBack(book);
    const undo = ({ id }) => school.admin.post('/desk/undo', { loanId: id, scan: 'return' });
    expect(outcome(await undo(misdated))).toBe('409 CANNOT_UNDO');
    expect(outcome(await undo(loan))).toBe('200');
  });

  test("that was trusted blocks no undo of a reader's own return", async () => {
    const school = await openSchool(kind);
    const [ada, book] = [await school.member(), await school.book()];
    await school.runUntil(AHEAD);
    await school.takeBack(book);
    await school.restartAt(CORRECTED);
    await school.confirm();
    const { id } = (await ada.post('/loans', { bookId: book.id })).body;
    await ada.post(`/loans/${id}/return`);
    expect(outcome(await ada.post(`/loans/${id}/undo-return`))).toBe('200');
  });

  test('that was trusted blocks no scan, notice, sign-in, import or reader afterwards', async () => {
    const school = await openSchool(kind);
    const password = 'a long enough password';
    const ada = await school.member({ email: 'ada@home.example', password });
    const [ben, late, back] = [await school.member(), await school.book(), await school.book()];
    await school.lend(ada, late);
    await school.lend(ben, back);
    await school.runUntil(AHEAD);
    expect(subjects(school)).toEqual(['Overdue library books']);
    expect((await school.takeBack(back)).body.loan.suspendedUntil).toMatch(/^2029/);
    for (let tries = 0; tries < 10; tries++) await school.visitor().signIn(ada.card, 'wrong');
    expect((await school.visitor().signIn(ada.card, password)).status).toBe(429);
    await school.server.execute(`insert into imports
      (kind, file_name, status, options, report, created_at, started_at, claimed_until)
      values ('members', 'a.csv', 'done', '{}', '{}', '${AHEAD}', '${AHEAD}', '${AHEAD}')`);

    await school.restartAt(CORRECTED);
    expect((await school.visitor().signIn(ada.card, password)).status).toBe(200);
    expect(await school.server.rows('select claimed_until from imports')).toEqual([
      { claimed_until: CORRECTED },
    ]);
    expect(outcome(await school.lend(await school.member(), back))).toBe('201');
    expect(outcome(await school.takeBack(back))).toBe('200');
    await school.confirm();
    expect(outcome(await school.lend(ben, back))).toBe('201');
    await school.runUntil(later(15));
    expect(subjects(school)).toEqual(['Overdue library books']);
  });

  test('rotates no backup away, and its own are the first to go', async () => {
    // Other tests' libraries share this one's database name, and so its backups' names.
    for (const name of ['XDG_DATA_HOME', 'LOCALAPPDATA']) vi.stubEnv(name, scratchFolder());
    onTestFinished(() => void vi.unstubAllEnvs());
    const school = await openSchool(kind);
    await school.admin.patch('/settings/backups', { folder: scratchFolder(), keep: 2 });
    const taken = async () => (await school.read('/backups')).items.map(({ takenAt }) => takenAt);
    await school.runUntil(later(1));
    await school.runUntil(later(2));
    school.server.jumpTo(AHEAD);
    await school.work();
    expect(await taken()).toEqual([AHEAD, later(2), later(1)]);
    school.server.jumpTo(later(3));
    await school.work();
    expect(await taken()).toEqual([later(3), later(2)]);
  });
});

describeEachDatabase('a new school year that a wrong clock dated', (kind) => {
  test.for([AHEAD, BEHIND])('at %s can be undone once the clock is right', async (wrong) => {
    const school = await openSchool(kind);
    const [leaver, book] = [await school.member({ grade: '6' }), await school.book()];
    await school.lend(await school.member(), book);
    const hold = (await leaver.post('/holds', { titleId: book.titleId })).body;
    await school.restartAt(wrong);
    const { version } = await school.read('/school-years/roll');
    const plan = { version, moves: [], leavers: [leaver.id] };
    const { id } = (await school.admin.post('/school-years', plan)).body;

    await school.restartAt(CORRECTED);
    expect((await school.read('/school-years/roll')).recent.startedAt).toBe(CORRECTED);
    const { body } = await school.admin.post(`/school-years/${id}/undo`);
    expect(body).toMatchObject({ restored: 1, changedSince: [], holdsReopened: 1 });
    expect((await school.read(`/holds/${hold.id}`)).status).toBe('waiting');
  });
});

describeEachDatabase('a clock that is a year behind', (kind) => {
  test('makes no loan overdue, and nothing that it stored counts as old', async () => {
    const school = await openSchool(kind);
    const [ada, book] = [await school.member(), await school.book()];
    const earlier = (await school.lend(await school.member(), book)).body;
    await school.restartAt(BEHIND);
    expect(outcome(await school.takeBack(book))).toBe('200');
    const loan = (await school.lend(ada, book)).body;
    const [isErased, hold] = [await retireSomeone(school), await shelveHold(school)];
    const { body } = await addBookOnce(school);
    await school.runUntil(later(0.2, BEHIND));
    await school.restartAt(BEHIND);

    await school.restartAt(CORRECTED);
    expect(await school.status()).toBe('confirmed');
    expect(await school.read(`/loans/${loan.id}`)).toMatchObject({
      loanedAt: CORRECTED,
      dueOn: '2027-03-15',
    });
    expect((await school.read(`/loans/${earlier.id}`)).loanedAt).toBe(START);
    expect((await school.takeBack(book)).body.loan.suspendedUntil).toBeNull();
    expect([(await hold()).status, await isErased()]).toEqual(['ready', false]);
    expect((await addBookOnce(school)).body).toEqual(body);
  });

  test.for([
    [1, CORRECTED],
    [8, BEHIND],
  ])('that was confirmed, and is put right %i days on, dates its loan %s', async ([days, at]) => {
    const school = await openSchool(kind);
    const [ada, book] = [await school.member(), await school.book()];
    await school.restartAt(BEHIND);
    await school.confirm();
    const { id } = (await school.lend(ada, book)).body;
    await school.runUntil(later(days, BEHIND));
    await school.restartAt(CORRECTED);
    await school.confirm();
    expect((await school.read(`/loans/${id}`)).loanedAt).toBe(at);
  });

  test('brings back no suspension that has ended, and rewrites no history if confirmed', async () => {
    const school = await openSchool(kind);
    const [ada, book] = [await school.member(), await school.book()];
    const { id } = (await school.lend(ada, book)).body;
    await school.runUntil(later(16));
    await school.takeBack(book);
    await school.runUntil(later(30));
    await school.restartAt(BEHIND);
    expect(outcome(await school.lend(ada, book))).toBe('201');
    await school.confirm();
    expect(await school.read(`/loans/${id}`)).toMatchObject({
      loanedAt: START,
      returnedAt: later(16),
    });
  });

  test('because it stood still is found out by a staff clock, and its loans are put right', async () => {
    const school = await openSchool(kind);
    await school.report(school.admin, AHEAD);
    const { id } = (await school.lend(await school.member(), await school.book())).body;
    school.server.jumpTo(AHEAD);
    await school.report(school.admin, AHEAD);
    expect(await school.read(`/loans/${id}`)).toMatchObject({ loanedAt: AHEAD, daysOverdue: 0 });
  });
});

describeEachDatabase('a computer that was off for the summer', (kind) => {
  test('lends as usual, keeps those dates, and asks once', async () => {
    const school = await openSchool(kind);
    const [ada, book] = [await school.member(), await school.book()];
    await school.restartAt(later(60));
    const { id } = (await school.lend(ada, book)).body;
    await school.restartAt(later(67));
    await school.confirm();
    await school.restartAt(later(68));
    expect(await school.status()).toBe('confirmed');
    expect(await school.read(`/loans/${id}`)).toMatchObject({
      loanedAt: later(60),
      dueOn: '2027-05-14',
    });
    await school.runUntil(later(76));
    expect((await school.takeBack(book)).body.loan.suspendedUntil).toBe('2027-05-18');
  });
});
