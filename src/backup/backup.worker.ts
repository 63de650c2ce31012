import { constants, getPriority, setPriority } from 'node:os';
import { serve } from '../jobs/serve.ts';
import { restoreBackup } from './restore.ts';
import { takeBackup } from './take.ts';

const JOBS = { take: takeBackup, restore: restoreBackup };

export type Jobs = typeof JOBS;

// The desk comes first. Only an administrator may raise a priority that is lower already.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
serve((name: keyof Jobs, args: unknown[]) => Reflect.apply(JOBS[name], undefined, args));
