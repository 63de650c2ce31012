import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const LENDONCE = fileURLToPath(new URL('../../../dist/lendonce.js', import.meta.url));

/** The built form of `NAME.process.ts`, from `support` or from the running benchmark's folder. */
export const processFile = (name: string) =>
  fileURLToPath(new URL(`${name}.process.js`, import.meta.url));

let dataFolder: string | undefined;

/** A library on PostgreSQL would keep its backups in the user's own data directory. */
function environmentFor(args: string[]) {
  if (!args.some((arg) => /^postgres(ql)?:/.test(arg))) return process.env;
  if (!dataFolder) {
    const folder = mkdtempSync(join(tmpdir(), 'lendonce-data-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    dataFolder = folder;
  }
  return { ...process.env, HOME: dataFolder, XDG_DATA_HOME: dataFolder, LOCALAPPDATA: dataFolder };
}

/** Starts Node on these arguments, and waits until it prints `ready at URL`. */
export async function startProgram(args: string[]) {
  const child = spawn(process.execPath, args, {
    env: environmentFor(args),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const killOnExit = () => child.kill('SIGKILL');
  process.once('exit', killOnExit);
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      output += chunk;
      const found = /ready at (\S+)\n/.exec(output)?.[1];
      if (found) resolve(found);
    });
    exited.then(() => reject(new Error(`${args[0]} ended before it was ready.`)));
  });
  return {
    url,
    output,
    child,
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      process.off('exit', killOnExit);
      child.kill(signal);
      await exited;
    },
  };
}

export type Program = Awaited<ReturnType<typeof startProgram>>;

export const startLendonce = (db: string) =>
  startProgram([LENDONCE, 'serve', '--port', '0', '--log-level', 'warn', '--db', db]);

export function runLendonce(args: string[], input = '') {
  const running = promisify(execFile)(process.execPath, [LENDONCE, ...args], {
    env: environmentFor(args),
    maxBuffer: Infinity,
  });
  running.child.stdin?.end(input);
  return running;
}
