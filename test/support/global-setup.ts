import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { node } from '../../scripts/run.js';
import { startPostgres } from './postgres-server.ts';
import { howToEnable, programs } from './programs.ts';

export default async function setup(project) {
  node(['scripts/build.js']);
  // A library on PostgreSQL would keep its backups in the user's own data directory.
  const data = mkdtempSync(join(tmpdir(), 'lendonce-data-'));
  Object.assign(process.env, { XDG_DATA_HOME: data, LOCALAPPDATA: data });
  if (process.platform === 'darwin') process.env.HOME = data;
  const { mode } = project.getProvidedContext();
  const usesPostgres = programs.initdb && mode !== 'sqlite';
  // Only the torture run crashes PostgreSQL, and it starts its own.
  const postgres = usesPostgres ? await startPostgres(['fsync = off']) : undefined;
  project.provide('postgresUrl', postgres?.url);
  return async () => {
    await postgres?.stop();
    rmSync(data, { recursive: true, force: true });
    for (const [name, advice] of Object.entries(howToEnable)) {
      if (!programs[name]) console.warn(`Not run. ${advice}.`);
    }
    if (mode === 'quick') console.warn('Not run. The slow suite: npm run test:all includes it.');
  };
}
