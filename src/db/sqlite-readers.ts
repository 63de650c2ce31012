import type { SqlRunner, Statement } from '@lendonce/idempotency';
import pLimit from 'p-limit';
import { startWorker } from '../jobs/worker.ts';
import type { readRows } from './sqlite-reader.worker.ts';

/** A thread costs memory, but whoever opens one report soon opens the next. */
const KEEP_IDLE_MS = 30_000;

/** A connection that changes no rows, on a thread of its own. */
function startReader(file: string) {
  const worker = startWorker<typeof readRows>('sqlite-reader');
  const inTurn = pLimit(1);
  return {
    query: <Row>(statement: Statement) =>
      inTurn(async () => {
        const rows: Row[] = [];
        for await (const some of worker.stream(file, statement)) rows.push(...(some as Row[]));
        return { rows, changed: 0 };
      }),
    close: () => inTurn(worker.end),
  };
}

/** Threads that read a file, each started on demand and ended when idle. */
export function sqliteReaders(file: string) {
  const idle = new Map<ReturnType<typeof startReader>, NodeJS.Timeout>();
  const busy = new Set<Promise<unknown>>();
  let isClosed = false;

  function take(reader = idle.keys().next().value ?? startReader(file)) {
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

  /** Unlike a snapshot, this is waited for at the close: it may be checkpointing the WAL. */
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
