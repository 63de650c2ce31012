import { setTimeout as sleep } from 'node:timers/promises';
import { ApiHandler, type HandlerOptions, RefusedError } from '@lendonce/client';
import { faultsFor, planFaults, type Targets } from './faults.ts';
import { OPERATION_KINDS, type Operation } from './history.ts';
import { type Library, MAX_LOANS } from './library.ts';
import { seededRandom } from './random.ts';
import { Reader } from './reader.ts';
import { type Clerk, staffJobs } from './staff.ts';
import { countingTransport } from './transport.ts';
import { Write } from './write.ts';

export interface Plan {
  operations: number;
  faults: number;
  members: number;
  seed: number;
  /** Cause this fault alone. */
  only?: string | undefined;
}

const CLIENT = { idempotent: true, retries: 3, timeoutMs: 3000, backoffMs: 100 };
/** For unknown outcomes to settle once the faults have ended, and for the run to move at all. */
const PATIENCE_MS = 60_000;
const POLL_MS = 5;
const MAX_JITTER_MS = 50;

const readersOf = (library: Library, options: HandlerOptions, seed: number) =>
  library.members.map(
    ({ id, token }) =>
      new Reader(new ApiHandler({ ...options, token }), id, library, seededRandom(seed, id)),
  );

function clerkOn(api: ApiHandler, history: Operation[], hasGivenUp: () => boolean) {
  return {
    hasGivenUp,
    async write(kind, target, request, memberId = 0) {
      const write = new Write(api, history, { kind, target, memberId }, request);
      while (!(await write.send()) && !hasGivenUp());
      return write.answer;
    },
    readStatus: (path) =>
      api.get<{ status: string }>(path).then(
        ({ data }) => data.status,
        (error) => (error instanceof RefusedError ? 'gone' : undefined),
      ),
  } satisfies Partial<Clerk>;
}

/** Spreads the faults evenly over the operations. Each has happened before the next begins. */
async function causeFaults(targets: Targets, plan: Plan, history: Operation[]) {
  const random = seededRandom(plan.seed, -1);
  const faults = faultsFor(targets, random);
  const names = plan.only
    ? Array(plan.faults).fill(plan.only)
    : planFaults(faults, plan.faults, random);
  const caused: Record<string, number> = {};
  let next = 0;
  for (const name of names) {
    const [, strike] = faults[name] ?? [];
    if (!strike) throw new Error(`The faults here are: ${Object.keys(faults).join(', ')}.`);
    next += plan.operations / (plan.faults + 1);
    // Work must have begun again since the last fault, or this one would strike an idle server.
    const busyAt = history.length + plan.members;
    await inTime(async () => {
      while (history.length < Math.max(next, busyAt)) await sleep(POLL_MS);
      // Operations begin in waves, and a fault must not always meet one at the same stage.
      await sleep(random.below(MAX_JITTER_MS));
      await strike();
    }, history);
    caused[name] = (caused[name] ?? 0) + 1;
  }
  return caused;
}

/** Fails where neither `work` ends nor the history grows. */
async function inTime(work: () => Promise<void>, history: Operation[]) {
  const stop = new AbortController();
  const watch = async () => {
    for (let seen = -1; seen < history.length; ) {
      seen = history.length;
      await sleep(PATIENCE_MS, undefined, { signal: stop.signal });
    }
    throw new Error('Nothing has moved for a minute.');
  };
  await Promise.race([work(), watch()]).finally(() => stop.abort());
}

/**
 * Runs at least the planned operations, until every fault has struck and every kind of write has
 * been confirmed, and then settles them.
 */
export async function runWorkload(library: Library, targets: Targets, plan: Plan) {
  const transport = countingTransport(targets.network.port);
  const options = { ...CLIENT, host: `127.0.0.1:${targets.network.port}`, fetch: transport.fetch };
  const headers = { prefer: 'return=representation' };
  const admin = new ApiHandler({ ...options, headers, token: library.admin.token });
  await admin.patch('/rules/default', { maxLoans: MAX_LOANS });

  const history: Operation[] = [];
  let isBusy = true;
  let giveUpAt = Infinity;
  const hasGivenUp = () => performance.now() > giveUpAt;
  async function read(reader: Reader) {
    while (isBusy) {
      await reader.act(history);
      await reader.retryOldestUnknown();
    }
    while (reader.hasUnknowns && !hasGivenUp()) await reader.retryOldestUnknown();
  }
  async function work(job: (clerk: Clerk) => Promise<void>, index: number) {
    const random = seededRandom(plan.seed, -2 - index);
    const clerk = { ...random, ...clerkOn(admin, history, hasGivenUp) };
    while (isBusy) await job(clerk);
  }
  const isConfirmed = (kind: string) =>
    history.some((op) => op.kind === kind && op.outcome === 'confirmed');

  const startedAt = performance.now();
  const readers = readersOf(library, options, plan.seed);
  const working = Promise.all([...readers.map(read), ...staffJobs(library).map(work)]);
  try {
    const faults = await causeFaults(targets, plan, history);
    await inTime(async () => {
      while (history.length < plan.operations) await sleep(POLL_MS);
    }, history);
    const deadline = performance.now() + PATIENCE_MS;
    while (!OPERATION_KINDS.every(isConfirmed) && performance.now() < deadline) await sleep(100);
    isBusy = false;
    giveUpAt = performance.now() + PATIENCE_MS;
    await working;
    const seconds = Math.round((performance.now() - startedAt) / 1000);
    return { history, faults, tries: transport.tries, seconds };
  } finally {
    isBusy = false;
    giveUpAt = 0;
  }
}
