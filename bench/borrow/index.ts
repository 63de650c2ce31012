import { httpRequest, type Measured, runLoad } from '../support/load.ts';
import { processFile, startProgram } from '../support/program.ts';
import { fixed, medianBy, printTable, whole } from '../support/report.ts';
import { DATABASES, type Surroundings, withSurroundings } from '../support/surroundings.ts';
import { keyHeader, MAX_LOANS, startLibrary, startPeer } from './contenders.ts';
import { crowd, desk, freshKeys, oneMember, repeats, type Scenario } from './scenarios.ts';
import { Stock } from './stock.ts';

const ROUNDS = 5;
const SECONDS = 3;
/** Until then the compiler's threads take a share of the processors. */
const WARM_UP_SECONDS = 6;

const rate = (measured: Measured) => measured.perSecond;

const cell = (own: Measured, base?: Measured) =>
  `${whole(own.perSecond)}/s${base ? `, **${fixed(rate(own) / rate(base), 2)}x**` : ''}` +
  `, p99 ${fixed(own.p99Ms)} ms`;

/** Takes turns between the contenders, so that a slow spell of the machine hits them all. */
async function compare(stocks: Stock[], scenario: Scenario, rounds = 1) {
  const runs = stocks.map((): Measured[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, stock] of stocks.entries())
      runs[index]?.push(await scenario(stock, SECONDS));
  }
  const [peer, ...ours] = runs.map((own) => medianBy(own, rate)) as [Measured, ...Measured[]];
  return [cell(peer), ...ours.map((own) => cell(own, peer))];
}

async function compareDesk(stock: Stock, asAdmin: () => string) {
  const rounds: Record<'borrows' | 'checkouts' | 'returns', Measured>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({ borrows: await freshKeys()(stock, 1), ...(await desk(stock, asAdmin, 1)) });
  }
  return (['checkouts', 'returns'] as const).map((kind) => {
    const median = medianBy(rounds, (round) => rate(round[kind]) / rate(round.borrows));
    return cell(median[kind], median.borrows);
  });
}

async function measureCeiling(around: Surroundings) {
  const { url } = await around.keep(startProgram([processFile('ceiling')]));
  const next = () => httpRequest('POST', '/loans', keyHeader(), { bookId: 7 });
  const load = { url, connections: 64, next, expect: [201] };
  await runLoad({ ...load, seconds: WARM_UP_SECONDS });
  return runLoad({ ...load, seconds: SECONDS });
}

export const run = () =>
  withSurroundings(async (around) => {
    const peer = await startPeer(around);
    const postgres = await startLibrary(around, 'postgres');
    const sqlite = await startLibrary(around, 'sqlite');
    const stocks = [peer, postgres, sqlite].map((contender) => new Stock(contender));
    const warmUp = async (cold: Stock[]) => {
      for (const stock of cold) await freshKeys()(stock, WARM_UP_SECONDS);
    };

    await warmUp(stocks);
    const rows = [
      ['Fresh keys, 64 connections', ...(await compare(stocks, freshKeys(), ROUNDS))],
      ['One connection', ...(await compare(stocks, freshKeys(1)))],
      ['A crowd racing for one book', ...(await compare(stocks, crowd))],
      ['A storm of repeats', ...(await compare(stocks, repeats))],
    ];
    const deskRows = [
      [DATABASES.postgres, ...(await compareDesk(stocks[1] as Stock, postgres.asAdmin))],
      [DATABASES.sqlite, ...(await compareDesk(stocks[2] as Stock, sqlite.asAdmin))],
    ];
    rows.push([
      'One member on all connections',
      ...(await compare(stocks, oneMember(MAX_LOANS / 2))),
    ]);

    const distant = stocks.slice(0, 2);
    for (const stock of distant) await stock.contender.moveAway();
    await warmUp(distant);
    rows.push(['PostgreSQL 1 ms away', ...(await compare(distant, freshKeys())), '']);

    printTable(['`POST /loans`', 'Peer', 'Lendonce, PostgreSQL', 'Lendonce, SQLite'], rows);
    printTable(['The desk, against borrowing', 'Checkout', 'Return'], deskRows);
    console.log(`Ceiling, Fastify with no database: ${cell(await measureCeiling(around))}`);
  });
