import { setTimeout as sleep } from 'node:timers/promises';
import { whileScanning } from '../support/desk.ts';
import { anyOf, freeBook, PASSWORD, type Size } from './library.ts';
import { Stopwatch } from './stopwatch.ts';

const SCAN_PAUSES_MS = { checkouts: 10, returns: 10 };
const POLL_MS = 50;
const LOGINS = 100;
const MOST_MOVED = 5000;
const YEAR = `year=${new Date().getFullYear() - 2}`;

/** Whatever reads a whole table, and so must grow with the library. */
const LONG_READS = `
  /reports/summary /reports/overdue?format=csv /reports/loans?${YEAR} /reports/groups?${YEAR}
  /reports/members?${YEAR} /reports/most-borrowed?${YEAR} /reports/never-borrowed
  /reports/holdings?by=class /titles/duplicates /groups /exports/catalogue /exports/members /backup`;

export interface Library {
  db: string;
  size: Size;
  /** For files that the jobs write. */
  folder: string;
  admin: Stopwatch;
}

export type Jobs = [name: string, run: () => Promise<unknown>][];

export const csv = (heading: string, rows: number, row: (n: number) => string) =>
  Buffer.from([heading, ...Array.from({ length: rows }, (_, n) => row(n + 1))].join('\n'));

export const NEW_TITLES = csv('Title,Author', 20_000, (n) => `Imported title ${n},Author ${n}`);

async function importAndUndo(admin: Stopwatch) {
  const upload = () => admin.call('POST /imports?kind=catalogue', {}, NEW_TITLES);
  const job = await upload();
  async function reach(wanted: string) {
    for (;;) {
      const { status } = await admin.call('GET /imports/{id}', job);
      if (status === wanted) return;
      if (!status.endsWith('ing')) throw new Error(`The import is ${status}, not ${wanted}.`);
      await sleep(POLL_MS);
    }
  }
  await admin.call('PUT /imports/{id}/options', job, {});
  await reach('ready');
  for (const list of ['problems', 'absent']) await admin.call(`GET /imports/{id}/${list}`, job);
  await admin.call('POST /imports/{id}/start', job, {});
  await reach('done');
  await admin.call('POST /imports/{id}/undo', job);
  await reach('undone');
  await admin.call('DELETE /imports/{id}', await upload());
}

async function loginStorm(url: string) {
  const signIn = async () => {
    const visitor = await new Stopwatch(url).visitor();
    await visitor.call('POST /login', {}, { username: 'ADMIN', password: PASSWORD });
  };
  await Promise.all(Array.from({ length: LOGINS }, signIn));
}

/** Waits until the server has a backup and is not taking one, and returns the newest. */
export async function storedBackup(admin: Stopwatch) {
  for (; ; await sleep(20 * POLL_MS)) {
    const { running, problem, items } = await admin.unrecorded().call('GET /backups');
    if (problem) throw new Error(problem);
    if (!running && items.length > 0) return items[0];
  }
}

async function backUpAndDownload(admin: Stopwatch) {
  await admin.call('POST /backups');
  await admin.unrecorded().call('GET /backups/{name}', await storedBackup(admin));
}

export function jobsOf({ admin, size }: Library): Jobs {
  const job = (route: string, body?: object): Jobs[number] => [
    route,
    () => admin.unrecorded().call(route, {}, body),
  ];
  const ids = Array.from({ length: Math.min(MOST_MOVED, size.members) }, (_, n) => n + 1);
  return [
    ...LONG_READS.trim()
      .split(/\s+/)
      .map((path) => job(`GET ${path}`)),
    ['GET /backups/{name}?after-taking-it', () => backUpAndDownload(admin)],
    ['Import 20,000 titles, and undo it', () => importAndUndo(admin)],
    [`${LOGINS} logins at once`, () => loginStorm(admin.url)],
    job('POST /members/bulk?most', { steps: [{ who: { ids }, set: { grade: '2' } }] }),
    job('POST /loans/due-dates?most', { dueOn: '2100-01-04' }),
  ];
}

/** Runs a job while an open desk lends and takes back books. Returns the slowest scan's time. */
export async function slowestScanDuring({ admin, size }: Library, job: () => Promise<unknown>) {
  const desk = admin.unrecorded();
  await desk.call('GET /me');
  const scan = (kind: string, turn: number) => {
    const codes = { card: `C${anyOf(size.members, turn)}`, barcode: `B${freeBook(size, turn)}` };
    return desk.call(`POST /desk/${kind}`, {}, codes);
  };
  const { waits } = await whileScanning({ scan, pausesMs: SCAN_PAUSES_MS }, job);
  return Math.max(...waits);
}
