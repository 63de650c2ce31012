import { setTimeout as sleep } from 'node:timers/promises';
import { timeLending } from '../scale/lending.ts';
import { fillLibrary, SMALL } from '../scale/library.ts';
import { timeReads } from '../scale/reads.ts';
import { Stopwatch } from '../scale/stopwatch.ts';
import { runLendonce, startLendonce } from '../support/program.ts';
import { medianBy, printTable, whole } from '../support/report.ts';
import { DATABASES, withSurroundings } from '../support/surroundings.ts';

const STARTS = 5;
const IDLE_MS = 45_000;
const MINUTES = 10;
const PAUSE_BETWEEN_ROUNDS_MS = 200;

async function startMs(db: string) {
  const times = [];
  while (times.length < STARTS) {
    const started = performance.now();
    const server = await startLendonce(db);
    times.push(performance.now() - started);
    await server.stop();
  }
  return medianBy(times, Number);
}

async function residentMb(url: string, token: string) {
  const answer = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  return Number(/^process_resident_memory_bytes (\d+)/m.exec(await answer.text())?.[1]) / 1e6;
}

/** Memory when idle and after each minute of every read and every kind of loan, over and over. */
async function soak(url: string, token: string) {
  await sleep(IDLE_MS);
  const readings = [await residentMb(url, token)];
  const admin = new Stopwatch(url, token);
  let [round, requests] = [0, 0];
  while (readings.length <= MINUTES) {
    for (const end = performance.now() + 60_000; performance.now() < end; round++) {
      await timeReads(admin, SMALL, round);
      await timeLending(admin, SMALL, round);
      await sleep(PAUSE_BETWEEN_ROUNDS_MS);
    }
    requests += [...admin.times.values()].flat().length;
    admin.times.clear();
    readings.push(await residentMb(url, token));
  }
  await sleep(IDLE_MS);
  const [idle, ...minutes] = readings.map(whole);
  return [idle, minutes.join(', '), whole(await residentMb(url, token)), whole(requests)].map(
    String,
  );
}

export const run = () =>
  withSurroundings(async ({ emptyDatabase, keep }) => {
    const dbs = {
      sqlite: await emptyDatabase('sqlite'),
      postgres: await emptyDatabase('postgres'),
    };
    const token = await fillLibrary(dbs.sqlite, SMALL);
    await runLendonce(['backup', `${dbs.sqlite}.backup`, '--db', dbs.sqlite]);
    await runLendonce(['restore', `${dbs.sqlite}.backup`, '--db', dbs.postgres]);
    const ready = { sqlite: await startMs(dbs.sqlite), postgres: await startMs(dbs.postgres) };
    const rows = await Promise.all(
      (['sqlite', 'postgres'] as const).map(async (kind) => {
        const { url } = await keep(startLendonce(dbs[kind]));
        return [DATABASES[kind], `${whole(ready[kind])} ms`, ...(await soak(url, token))];
      }),
    );
    printTable(
      ['Database', 'Ready in', 'Idle MB', 'MB after each minute', 'Idle again', 'Requests'],
      rows,
    );
  });
