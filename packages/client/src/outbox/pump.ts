import { backoff } from '../timing.ts';
import type { Board } from './board.ts';
import { courier } from './courier.ts';
import { LEASE_MS, withLease } from './lease.ts';
import type { OutboxOptions } from './options.ts';
import { quietLeftMs } from './quiet.ts';
import type { OutboxStore } from './store.ts';

const DEFAULT_BACKOFF_MS = 1000;

/** Sends an owner's pending entries, oldest first, and decides when to try again. */
export function createPump(
  options: OutboxOptions,
  store: OutboxStore,
  owner: string,
  board: Board,
) {
  const { backoffMs = DEFAULT_BACKOFF_MS, onError } = options;
  const stopping = new AbortController();
  const deliver = courier(options, store, board, stopping.signal);
  let running: Promise<void> | undefined;
  let runAgain = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  /** Sends now. Resolves when the queue is empty or has to wait. */
  function run(): Promise<void> {
    runAgain = true;
    running ??= Promise.resolve().then(runWhileAsked);
    return running;
  }

  /** Another tab changed something. Its failures are no reason to cut a wait short. */
  function nudge() {
    if (failures === 0) void run();
  }

  async function stop() {
    stopping.abort();
    await running;
    clearTimeout(timer);
  }

  async function runWhileAsked() {
    while (runAgain && !stopping.signal.aborted) {
      runAgain = false;
      clearTimeout(timer);
      await drain().catch((error) => {
        backOff(0);
        queueMicrotask(() => (onError ?? console.error)(error));
      });
    }
    running = undefined;
  }

  async function drain() {
    if (!(await store.next(owner))) return rest();
    if (await withLease(store, owner, sendInOrder)) return;
    failures = 0;
    runIn(LEASE_MS / 4);
  }

  async function sendInOrder() {
    while (!stopping.signal.aborted) {
      const entry = await store.next(owner);
      if (!entry) return rest();
      const unsent = quietLeftMs(entry.quiet) ? entry : await deliver(entry);
      if (unsent) return backOff(quietLeftMs(unsent.quiet));
      failures = 0;
    }
  }

  /** A tab may have died between settling an entry and telling the others. */
  function rest() {
    failures = 0;
    if (!board.entries().some(({ state }) => state === 'pending')) return;
    const reload = () => board.reload(() => store.list(owner));
    timer = setTimeout(() => reload().catch(run), LEASE_MS);
  }

  function backOff(quietMs: number) {
    runIn(quietMs + backoff(backoffMs, failures++));
  }

  function runIn(ms: number) {
    clearTimeout(timer);
    timer = setTimeout(run, ms);
  }

  return { run, nudge, stop };
}
