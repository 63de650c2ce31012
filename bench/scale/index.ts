import { join } from 'node:path';
import { runLendonce, startLendonce } from '../support/program.ts';
import { queryPostgres, type Surroundings, withSurroundings } from '../support/surroundings.ts';
import { commandsOf } from './commands.ts';
import { timeDemo, timeSetup, timeSetupRestore } from './first-run.ts';
import { jobsOf, type Library, slowestScanDuring, storedBackup } from './jobs.ts';
import { timeLending } from './lending.ts';
import { fillLibrary, LARGE, type Size, SMALL } from './library.ts';
import { startInbox, timeMail } from './mail.ts';
import { timeReads } from './reads.ts';
import { timeScreens } from './screens.ts';
import { Stopwatch } from './stopwatch.ts';
import { printTimes, printUntimed } from './table.ts';
import { timeUpkeep } from './upkeep.ts';

const ROUNDS = 31;
const MAIL_ROUNDS = 11;
/** No desk is open during these. */
const RESTORES = ['lendonce restore', 'POST /setup/restore'];

/** One library on each database. It reaches PostgreSQL as a real one would, through a backup. */
async function openPair(around: Surroundings, size: Size): Promise<[Library, Library]> {
  const { folder, emptyDatabase } = around;
  const [file, url] = [await emptyDatabase('sqlite'), await emptyDatabase('postgres')];
  const token = await fillLibrary(file, size);
  const backup = join(folder, `backup-${size.books}.db`);
  await runLendonce(['backup', backup, '--db', file]);

  async function serve(db: string, watch = new Stopwatch('')): Promise<Library> {
    const server = await watch.time('lendonce serve', () => around.keep(startLendonce(db)));
    return { db, folder, size, admin: new Stopwatch(server.url, token, watch.times) };
  }

  const sqlite = await serve(file);
  const watch = new Stopwatch('');
  await watch.time('lendonce restore', () => runLendonce(['restore', backup, '--db', url]));
  // As autovacuum would within a minute, and not in the middle of the measurement.
  await queryPostgres(url, 'vacuum analyze');
  await queryPostgres(url, 'checkpoint');
  await timeSetupRestore(await emptyDatabase('sqlite'), sqlite.admin, backup);
  const postgres = await serve(url, watch);
  if (size === SMALL) {
    for (const [kind, { admin }] of [
      ['sqlite', sqlite],
      ['postgres', postgres],
    ] as const) {
      await timeSetup(await emptyDatabase(kind), admin);
      await timeDemo(await emptyDatabase(kind), admin);
    }
  }
  return [sqlite, postgres];
}

async function timeRoutes(around: Surroundings, libraries: Library[]) {
  // Taking turns, so that a slow spell of the machine hits all four.
  for (let round = 1; round <= ROUNDS; round++) {
    for (const { admin, size } of libraries) {
      await timeReads(admin, size, round);
      await timeLending(admin, size, round);
      await timeUpkeep(admin, round);
    }
  }
  const inbox = await around.keep(startInbox());
  for (let round = 1; round <= MAIL_ROUNDS; round++) {
    for (const { admin } of libraries) await timeMail(admin, inbox, round);
  }
}

/** Returns the slowest scan during each job, in each large library. */
async function timeJobs(libraries: Library[]) {
  const stalls = new Map(RESTORES.map((name) => [name, [] as number[]]));
  for (const library of libraries) {
    for (const [name, job] of [...jobsOf(library), ...commandsOf(library)]) {
      const slowest = await slowestScanDuring(library, () => library.admin.time(name, job));
      if (library.size === LARGE) stalls.set(name, [...(stalls.get(name) ?? []), slowest]);
    }
  }
  return stalls;
}

export const run = () =>
  withSurroundings(async (around) => {
    // Or a server on PostgreSQL would keep its backups in the user's own data directory.
    for (const name of ['HOME', 'XDG_DATA_HOME', 'LOCALAPPDATA']) process.env[name] = around.folder;
    const [small, large] = [await openPair(around, SMALL), await openPair(around, LARGE)];
    const libraries = [small[0], large[0], small[1], large[1]];
    const admins = libraries.map(({ admin }) => admin);
    // The daily one, which SQLite's server takes by itself soon after it starts.
    await storedBackup(large[0].admin);
    await timeRoutes(around, libraries);
    await timeScreens(admins);
    printTimes(admins, await timeJobs(libraries));
    const { admin } = small[0];
    printUntimed(await admin.call('GET /openapi.json'), [...admin.times.keys()]);
  });
