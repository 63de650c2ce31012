import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const LENDONCE = fileURLToPath(new URL('../../../dist/lendonce.js', import.meta.url));

/** The built form of `NAME.process.ts`, from `support` or from the running benchmark's folder. */
export const processFile = (name: string) =>
  fileURLToPath(new URL(`${name}.process.js`, import.meta.url));

/** Starts Node on these arguments, and waits until it prints `ready at URL`. */
export async function startProgram(args: string[]) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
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
    maxBuffer: Infinity,
  });
  running.child.stdin?.end(input);
  return running;
}
