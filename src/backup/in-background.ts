import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Problem } from '../errors/problem.ts';
import { builtFile } from '../installation/files.ts';
import type { Answer, Jobs } from './backup.worker.ts';

/**
 * Runs a job in a process of its own. Unlike a thread, that can be stopped in the middle of a long
 * SQLite call, runs at a low priority, and gives its memory back.
 */
export async function inBackground<Name extends keyof Jobs>(
  name: Name,
  args: Parameters<Jobs[Name]>,
  signal?: AbortSignal,
) {
  const child = fork(builtFile('backup.worker.js'), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    signal,
  });
  let answer = { message: 'The work was stopped before it was done.' } as Answer;
  child.once('message', (message) => {
    answer = message as Answer;
  });
  // Not as arguments, which every account can read: a database's URL holds its password.
  child.send([name, args], () => {});
  await once(child, 'close');
  if ('result' in answer) return answer.result as Awaited<ReturnType<Jobs[Name]>>;
  const { message, refusal } = answer;
  throw refusal ? new Problem(refusal) : new Error(message);
}
