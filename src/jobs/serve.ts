import { constants, getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { type Failure, toFailure } from './failure.ts';

export type Request = { args: unknown[] } | 'next' | 'stop';
export type Answer = IteratorResult<unknown> | { failure: Failure };

const stopping = new AbortController();

/** In a thread: aborted with the `stop` that the thread was started with. */
export const askedToStop = stopping.signal;

/** Makes a `*.worker.ts` file answer with `work`, an async function or an async generator. */
export function serve(work: (...args: never) => Promise<unknown> | AsyncGenerator<unknown>) {
  // The desk comes first. Only an administrator may raise a priority that is lower already.
  if (!parentPort) setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  let running: ReturnType<typeof work>;

  async function answer(request: Exclude<Request, 'stop'>): Promise<Answer> {
    if (request !== 'next') running = work(...(request.args as never));
    return 'next' in running ? running.next() : { done: true, value: await running };
  }

  (parentPort ?? process).on('message', async (request: Request) => {
    if (request === 'stop') return stopping.abort();
    const answered = await answer(request).catch((error) => ({ failure: toFailure(error) }));
    if (parentPort) parentPort.postMessage(answered);
    else process.send?.(answered, () => {});
  });
}
