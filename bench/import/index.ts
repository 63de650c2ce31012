import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { type Desk, whileScanning } from '../support/desk.ts';
import { percentile } from '../support/load.ts';
import { LENDONCE, processFile, startLendonce } from '../support/program.ts';
import { fixed, printTable, whole } from '../support/report.ts';
import {
  DATABASES,
  type DatabaseKind,
  type Surroundings,
  withSurroundings,
} from '../support/surroundings.ts';
import { writeSample } from './sample-files.ts';

const SCAN_PAUSES_MS = { checkouts: 0, returns: 50 };
const SCANS = { checkouts: { card: 'DESK', barcode: 'X' }, returns: { barcode: 'X' } };

const CASES: [DatabaseKind, 'csv' | 'marc', number, 'alone' | 'serving'][] = [
  ['sqlite', 'csv', 100_000, 'alone'],
  ['sqlite', 'csv', 1_000_000, 'alone'],
  ['sqlite', 'marc', 50_000, 'alone'],
  ['sqlite', 'csv', 100_000, 'serving'],
  ['postgres', 'csv', 50_000, 'serving'],
];

async function lendonce(db: string, ...args: string[]) {
  const measuring = ['--import', pathToFileURL(processFile('measure')).href];
  const { stdout } = await promisify(execFile)(process.execPath, [
    ...measuring,
    LENDONCE,
    ...args,
    '--db',
    db,
  ]);
  const [output = '', megabytes] = stdout.trim().split('\n').slice(-2);
  return { output, megabytes: Number(megabytes) };
}

/** A server with one book to lend and take back. */
async function openDesk(db: string, { keep }: Surroundings): Promise<Desk> {
  await lendonce(db, 'user', 'add', '--card', 'DESK', '--name', 'Desk', '--role', 'admin');
  const { output: token } = await lendonce(db, 'token', 'create', '--card', 'DESK');
  const { url } = await keep(startLendonce(db));
  async function post(path: string, body: object) {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const response = await fetch(url + path, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    const answer = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${answer}`);
  }
  const scan = (kind: keyof typeof SCANS) => post(`/desk/${kind}`, SCANS[kind]);
  await post('/books', { title: 'At the desk', barcode: 'X' });
  await scan('checkouts');
  await scan('returns');
  return { scan, pausesMs: SCAN_PAUSES_MS };
}

async function timeImport(db: string, file: string) {
  const startedAt = performance.now();
  const ended = await lendonce(db, 'import', 'catalogue', file, '--json');
  return { ...ended, seconds: (performance.now() - startedAt) / 1000 };
}

export async function run() {
  const rows: string[][] = [];
  await withSurroundings(async (surroundings) => {
    for (const [kind, format, count, company] of CASES) {
      const [db, file] = [
        await surroundings.emptyDatabase(kind),
        join(surroundings.folder, 'sample'),
      ];
      await writeSample(file, format, count);
      const { result, waits } =
        company === 'serving'
          ? await whileScanning(await openDesk(db, surroundings), () => timeImport(db, file))
          : { result: await timeImport(db, file), waits: undefined };
      const { output, megabytes, seconds } = result;
      if (JSON.parse(output).books !== count) throw new Error(`Books are missing: ${output}`);
      const desk = waits
        ? [0.99, 1].map((share) => whole(percentile(waits, share))).join(' / ')
        : 'no server';
      rows.push([
        DATABASES[kind],
        format.toUpperCase(),
        whole(count),
        fixed(seconds),
        whole(count / seconds),
        whole(megabytes),
        desk,
      ]);
    }
  });
  console.log(
    '`lendonce import catalogue` from start to exit, search index included. Each record is a new title with one book.\n',
  );
  printTable(
    ['database', 'format', 'records', 'seconds', 'records/s', 'peak MB', 'scan p99 / max (ms)'],
    rows,
  );
}
