import { expect, onTestFinished } from 'vitest';
import { nothingInFuture } from '../../src/clock/instants.ts';
import { findFaults } from '../../src/db/invariants.ts';
import { Caller } from '../support/caller.ts';
import { START, startEmptyLibrary, startLibrary } from '../support/library.ts';
import { PUBLIC_URL, startSmtpServer } from '../support/smtp-server.ts';

export const later = (days, from = START) =>
  new Date(Date.parse(from) + days * 86_400_000).toISOString();
export const [AHEAD, BEHIND] = [later(365), later(-365)];

/** What a proxy says of a browser on another computer. */
export const ELSEWHERE = { 'x-forwarded-for': '203.0.113.7', 'x-forwarded-host': 'library.test' };

/** A library that suspends and mails, on a computer that can be switched off and on. */
export async function openSchool(kind) {
  const time = { now: new Date(START) };
  const smtp = await startSmtpServer();
  const first = await startLibrary(kind, { time, trustProxy: '127.0.0.1' });
  const { admin, db } = first;
  await admin.patch('/settings', { lateness: 'suspend', publicUrl: PUBLIC_URL });
  await admin.patch('/settings/mail', smtp.settings);
  const callers = [admin];

  const school = {
    server: first,
    admin,
    inbox: smtp.inbox,
    now: () => time.now.toISOString(),
    book: (fields = {}) => school.server.book(fields),
    async member(fields = {}) {
      const member = await school.server.member(fields);
      callers.push(member);
      return member;
    },
    async restartAt(instant) {
      await school.server.close();
      time.now = new Date(instant);
      school.server = await startEmptyLibrary(kind, { db, time, trustProxy: '127.0.0.1' });
      for (const caller of callers) caller.url = school.server.url;
      await school.work();
    },
    /** Every task has its turn, and then the mail that they queued goes out. */
    async work() {
      await school.server.tasks.run();
      await school.server.tasks.run();
      expect(school.server.logged.filter(({ err }) => err)).toEqual([]);
    },
    async runUntil(instant) {
      school.server.setTime(instant);
      await school.work();
    },
    status: async () => (await admin.get('/clock')).body.status,
    async confirm() {
      expect((await admin.post('/clock/confirm', { time: school.now() })).status).toBe(204);
    },
    report: (caller, reading, headers = ELSEWHERE) =>
      caller.post('/clock/readings', { time: reading }, { headers }),
    /** As the web app's desk does, with the time of the scan. */
    lend: ({ card }, { barcode }) =>
      admin.post('/desk/checkouts', { card, barcode, at: school.now() }),
    takeBack: ({ barcode }) => admin.post('/desk/returns', { barcode, at: school.now() }),
    read: async (path) => (await admin.get(path)).body,
    visitor: () => new Caller(school.server.url),
    datedInFuture: async () =>
      (await findFaults(school.server.database.read, nothingInFuture(time.now))).faults,
  };
  onTestFinished(async () => expect(await first.faults()).toEqual([]));
  return school;
}
