import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { SqlRunner, Statement } from '@lendonce/idempotency';
import { builtFile } from '../installation/files.ts';
import type { ReaderAnswer, ReaderRequest } from './sqlite-reader.worker.ts';

/** A thread costs memory, but whoever opens one report soon opens the next. */
const KEEP_IDLE_MS = 30_000;

/** A connection that changes no rows, on a thread of its own. */
class Reader implements SqlRunner {
  readonly #worker: Worker;
  readonly #ended: Promise<unknown>;
  #turn: Promise<unknown> = Promise.resolve();
  #failure: unknown;

  constructor(file: string) {
    this.#worker = new Worker(builtFile('sqlite-reader.worker.js'), { workerData: file });
    this.#worker.on('error', (error) => {
      this.#failure = error;
    });
    this.#ended = new Promise((resolve) => this.#worker.once('exit', resolve));
  }

  query<Row>(statement: Statement) {
    const result = this.#turn.then(async () => {
      const rows: Row[] = [];
      for (let request: ReaderRequest = statement; ; request = 'more') {
        const answer = await this.#ask(request);
        if ('failure' in answer) throw new Error(answer.failure);
        rows.push(...(answer.rows as Row[]));
        if (!answer.hasMore) return { rows, changed: 0 };
      }
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  async close() {
    await this.#turn;
    this.#worker.postMessage('close');
    await this.#ended;
  }

  async #ask(request: ReaderRequest): Promise<ReaderAnswer> {
    if (this.#failure) throw this.#failure;
    this.#worker.postMessage(request);
    return (await once(this.#worker, 'message'))[0];
  }
}

/** Threads that read a file, each started on demand and ended when idle. */
export function sqliteReaders(file: string) {
  const idle = new Map<Reader, NodeJS.Timeout>();
  const busy = new Set<Promise<unknown>>();
  let isClosed = false;

  function take(reader = idle.keys().next().value ?? new Reader(file)) {
    clearTimeout(idle.get(reader));
    idle.delete(reader);
    return reader;
  }

  async function withReader<T>(work: (runner: SqlRunner) => Promise<T>) {
    const reader = take();
    let isReusable = false;
    try {
      const result = await work(reader);
      isReusable = !isClosed;
      return result;
    } finally {
      const end = () => take(reader).close();
      if (isReusable) idle.set(reader, setTimeout(end, KEEP_IDLE_MS));
      else await end();
    }
  }

  /** Unlike a snapshot, this is waited for at the close: it may be writing the log into the file. */
  function use<T>(work: (runner: SqlRunner) => Promise<T>) {
    const result = withReader(work).finally(() => busy.delete(result));
    busy.add(result);
    return result;
  }

  return {
    use,

    snapshot: <T>(work: (runner: SqlRunner) => Promise<T>) =>
      withReader(async (reader) => {
        await reader.query({ sql: 'begin' });
        const result = await work(reader);
        await reader.query({ sql: 'commit' });
        return result;
      }),

    async close() {
      isClosed = true;
      await Promise.allSettled([
        ...busy,
        ...[...idle.keys()].map((reader) => take(reader).close()),
      ]);
    },
  };
}
