import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../test/support/postgres-server.ts';
import { check } from './checker.ts';
import { DEADLOCK_SETTINGS, deadlocksIn } from './deadlocks.ts';
import type { Targets } from './faults.ts';
import { fillLibrary, MAX_LOANS } from './library.ts';
import { startProxy } from './proxy.ts';
import { startProxyThread } from './proxy-thread.ts';
import { startServers } from './servers.ts';
import { readStoredRows } from './stored-rows.ts';
import { type Plan, runWorkload } from './workload.ts';

type Cleanups = (() => unknown)[];

async function sqliteStorage(cleanups: Cleanups) {
  const folder = mkdtempSync(join(tmpdir(), 'lendonce-torture-'));
  cleanups.push(() => rmSync(folder, { recursive: true, force: true }));
  const file = join(folder, 'library.db');
  return { direct: file, forServers: file, serverCount: 1, postgres: undefined, readLog: () => '' };
}

async function postgresStorage(cleanups: Cleanups) {
  const server = await startPostgres(DEADLOCK_SETTINGS);
  cleanups.push(server.stop);
  const url = new URL(server.url);
  const link = await startProxyThread(Number(url.port));
  cleanups.push(link.close);
  url.port = String(link.port);
  const postgres: Targets['postgres'] = {
    link,
    async restart(mode) {
      await server.halt(mode);
      await server.start();
    },
  };
  return {
    direct: server.url,
    forServers: url.href,
    serverCount: 3,
    postgres,
    readLog: server.readLog,
  };
}

export const STORAGES = { sqlite: sqliteStorage, postgres: postgresStorage };

/** Tortures one build on one throwaway database, and says what happened and what is wrong. */
export async function torture(kind: keyof typeof STORAGES, program: string, plan: Plan) {
  const cleanups: Cleanups = [];
  const cleanUp = async () => {
    while (cleanups.length > 0) await cleanups.pop()?.();
  };
  // PostgreSQL would outlive an interrupted run.
  const interrupt = () => cleanUp().finally(() => process.exit(1));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    const { direct, forServers, serverCount, postgres, readLog } = await STORAGES[kind](cleanups);
    const library = await fillLibrary(direct, plan.members * serverCount);
    const servers = await startServers(program, forServers, serverCount);
    cleanups.push(servers.killAll);
    const network = await startProxy(servers.ports);
    cleanups.push(network.close);

    const run = await runWorkload(library, { servers, network, postgres }, plan);
    if (servers.crashed().length > 0) throw new Error('A server ended by itself.');
    await servers.killAll();
    await postgres?.restart('immediate');
    const findings = check(run.history, await readStoredRows(direct), MAX_LOANS);
    return { ...run, findings: [...findings, ...deadlocksIn(readLog())] };
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    await cleanUp();
  }
}
