import { createReadStream } from 'node:fs';
import { LENDONCE, startLendonce, startProgram } from '../support/program.ts';
import { PASSWORD } from './library.ts';
import { Stopwatch } from './stopwatch.ts';

/** Serves an empty database to a visitor who has its set-up link. */
async function withSetupLink(
  db: string,
  { times }: Stopwatch,
  work: (visitor: Stopwatch, token: string) => Promise<unknown>,
) {
  const server = await startLendonce(db);
  const token = String(/#token=(\S+)/.exec(server.output)?.[1]);
  const visitor = await new Stopwatch(server.url, undefined, times).visitor();
  await work(visitor, token).finally(server.stop);
}

export const timeSetup = (emptyDb: string, watch: Stopwatch) =>
  withSetupLink(emptyDb, watch, (visitor, token) =>
    visitor.call('POST /setup', {}, { token, name: 'Sample Admin', password: PASSWORD }),
  );

export const timeSetupRestore = (emptyDb: string, watch: Stopwatch, backup: string) =>
  withSetupLink(emptyDb, watch, (visitor, token) => {
    visitor.headers['setup-token'] = token;
    return visitor.call('POST /setup/restore', {}, createReadStream(backup));
  });

export async function timeDemo(emptyDb: string, watch: Stopwatch) {
  const args = [LENDONCE, 'demo', '--port', '0', '--db', emptyDb];
  await (await watch.time('lendonce demo', () => startProgram(args))).stop();
}
