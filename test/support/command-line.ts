import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { builtFile } from '../../src/installation/files.ts';

function launch(args, env, program = builtFile('lendonce.js')) {
  const child = spawn(process.execPath, [program, ...args], {
    env: { ...process.env, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(() => {
    child.kill('SIGKILL');
    return exited;
  });
  return { child, output, exited };
}

/** Runs the built command to its end: `{code, stdout, stderr}`. */
export function lendonce(args, { input = '', env = {} } = {}) {
  const { child, exited } = launch(args, env);
  child.stdin.end(input);
  return exited;
}

/** Starts `serve` or `demo` as a process of its own, and waits for `until` in its output. */
export async function startProcess(
  args,
  { env = {}, until = /^Data: .*\n/m, program = undefined } = {},
) {
  const running = launch(
    [...args, ...(args.includes('--port') ? [] : ['--port', '0'])],
    env,
    program,
  );
  const { child, output, exited } = running;
  await new Promise((resolve, reject) => {
    child.stdout.on('data', () => until.test(output.stdout) && resolve());
    exited.then(({ stderr }) => reject(new Error(`It ended before it was ready: ${stderr}`)));
  });
  return { ...running, url: /ready at (\S+)/.exec(output.stdout)[1] };
}
