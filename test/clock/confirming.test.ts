import { join } from 'node:path';
import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { lendonce } from '../support/command-line.ts';
import { describeEachDatabase, emptyDatabase, scratchFolder } from '../support/databases.ts';
import { START, startEmptyLibrary, startLibrary } from '../support/library.ts';
import { AHEAD, BEHIND, ELSEWHERE, later, openSchool } from './setup.ts';

describeEachDatabase('noticing a jump of the clock', (kind) => {
  test('a night, a weekend and a year of running ask no question', async () => {
    const school = await openSchool(kind);
    for (const days of [0.7, 3.6]) {
      await school.restartAt(later(days));
      expect(await school.status()).toBe('confirmed');
    }
    await school.runUntil(AHEAD);
    expect(await school.status()).toBe('confirmed');
  });

  test.for([AHEAD, BEHIND])('one to %s holds for all servers and after a restart', async (to) => {
    const school = await openSchool(kind);
    const other = await school.server.secondServer();
    school.server.jumpTo(to);
    expect(await school.read('/clock')).toMatchObject({ status: 'unconfirmed', trustedAt: START });
    expect(await other.services.clockStatus()).toBe('unconfirmed');
    await other.close();
    await school.restartAt(later(1.5, to));
    expect(await school.status()).toBe('unconfirmed');
  });

  test.for([AHEAD, BEHIND])(
    'a library with no record of its clock is upgraded at %s',
    async (to) => {
      const school = await openSchool(kind);
      await school.work();
      await school.server.execute(`delete from settings where section = 'clock'`);
      await school.restartAt(to);
      expect(await school.status()).toBe('unconfirmed');
    },
  );

  test('a backup that is restored a year on waits too', async () => {
    const { db } = await startLibrary(kind);
    const [file, copy] = [join(scratchFolder(), 'backup.db'), await emptyDatabase(kind)];
    expect((await lendonce(['backup', file, '--db', db])).code).toBe(0);
    expect((await lendonce(['restore', file, '--db', copy])).code).toBe(0);
    const restored = await startEmptyLibrary(kind, { db: copy, time: { now: new Date(AHEAD) } });
    expect(await restored.services.clockStatus()).toBe('unconfirmed');
  });
});

describeEachDatabase('confirming the time', (kind) => {
  test('takes a staff clock on another computer, and no other', async () => {
    const school = await openSchool(kind);
    const librarian = await school.member({ role: 'librarian' });
    const others = [await school.member({ role: 'helper' }), await school.member()];
    await school.restartAt(AHEAD);
    for (const other of others) expect((await school.report(other, AHEAD)).status).toBe(403);
    await school.report(librarian, AHEAD, {});
    await school.report(librarian, AHEAD, { ...ELSEWHERE, 'x-forwarded-host': 'localhost' });
    expect((await librarian.post('/clock/confirm', { time: AHEAD })).status).toBe(403);
    expect(outcome(await school.admin.post('/clock/confirm', { time: START }))).toBe(
      '409 CLOCK_DIFFERS',
    );
    expect(await school.status()).toBe('unconfirmed');

    expect((await school.report(librarian, AHEAD)).body.status).toBe('confirmed');
    const [entry] = (await school.read('/audit')).items;
    expect(entry).toMatchObject({ action: 'POST /clock/readings', actorId: librarian.id });
  });

  test('a day of running adds up over restarts, and two servers count it once', async () => {
    const school = await openSchool(kind);
    await school.restartAt(AHEAD);
    const other = await school.server.secondServer();
    await school.runUntil(later(0.6, AHEAD));
    expect(await other.services.clockStatus()).toBe('unconfirmed');
    await other.close();
    await school.restartAt(later(2, AHEAD));
    await school.runUntil(later(2.3, AHEAD));
    expect(await school.status()).toBe('unconfirmed');
    await school.runUntil(later(2.5, AHEAD));
    expect(await school.status()).toBe('assumed');
  });

  test('no amount of running settles it once a staff clock has disagreed with a jump', async () => {
    const school = await openSchool(kind);
    await school.restartAt(AHEAD);
    await school.report(school.admin, START);
    await school.runUntil(later(3, AHEAD));
    expect(await school.status()).toBe('unconfirmed');
  });

  test('without a jump, work goes on a day after a staff clock last disagreed', async () => {
    const school = await openSchool(kind);
    await school.report(school.admin, AHEAD);
    await school.runUntil(later(0.6));
    await school.report(school.admin, AHEAD);
    await school.runUntil(later(1.2));
    expect(await school.status()).toBe('unconfirmed');
    await school.runUntil(later(1.7));
    expect(await school.status()).toBe('assumed');
  });

  test("a staff computer that is wrong does not undo an admin's word", async () => {
    const school = await openSchool(kind);
    expect((await school.report(school.admin, later(0.1))).body.status).toBe('confirmed');
    expect((await school.report(school.admin, BEHIND)).body.status).toBe('unconfirmed');
    await school.confirm();
    expect((await school.report(school.admin, BEHIND)).body.status).toBe('confirmed');
  });

  test('the command line reports the future, confirms the time and corrects the dates', async () => {
    const time = { now: new Date(Date.now() + 365 * 86_400_000) };
    const library = await startLibrary(kind, { time });
    await library.admin.post('/loans', { bookId: (await library.book()).id });
    await library.close();
    const run = async (...args) => (await lendonce([...args, '--db', library.db])).stdout;
    expect(await run('check')).toMatch(
      /WARN +Nothing is dated in the future[\s\S]*loans\.loaned_at/,
    );
    expect(await run('clock')).toContain('lendonce clock confirm');
    expect(await run('clock', 'confirm')).toContain('Confirmed');
    expect(await run('clock')).toContain('Nothing is waiting');
    expect(await run('check')).toContain('loans.loaned_at');
    await run('clock', 'confirm', '--redate');
    expect(await run('check')).not.toMatch(/WARN|BROKEN/);
  });
});
