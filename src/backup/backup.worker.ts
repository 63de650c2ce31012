import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import type { Refusal } from '../../shared/errors/refusal.ts';
import { explain, storageTrouble } from '../db/trouble.ts';
import { Problem } from '../errors/problem.ts';
import { restoreBackup } from './restore.ts';
import { takeBackup } from './take.ts';

const JOBS = { take: takeBackup, restore: restoreBackup };

export type Jobs = typeof JOBS;
export type Answer = { result: unknown } | { message: string; refusal: Refusal | undefined };

async function answer(name: keyof Jobs, args: unknown[]): Promise<Answer> {
  try {
    return { result: await Reflect.apply(JOBS[name], undefined, args) };
  } catch (error) {
    const refusal = error instanceof Problem ? error.refusal : undefined;
    return { message: storageTrouble(error)?.advice ?? explain(error), refusal };
  }
}

// The desk comes first. Only an administrator may raise a priority that is lower already.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
const [[name, args]] = await once(process, 'message');
process.send?.(await answer(name, args), () => process.exit());
