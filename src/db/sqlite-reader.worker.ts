import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Statement } from '@lendonce/idempotency';
import { statementCache } from '@lendonce/idempotency/better-sqlite3';
import Sqlite from 'better-sqlite3';

/** Few enough that the main thread takes them in within a few milliseconds. */
const ROWS_PER_ANSWER = 1000;

export type ReaderRequest = Statement | 'more' | 'close';
export type ReaderAnswer = { rows: unknown[]; hasMore: boolean } | { failure: string };

const port = parentPort as MessagePort;
const connection = new Sqlite(workerData, { fileMustExist: true });
// Unlike a read-only connection, this one may copy the log into the file, as durably as a commit.
connection.exec('pragma query_only = ON; pragma synchronous = FULL; pragma fullfsync = ON');
const prepare = statementCache(connection);
let cursor: Iterator<unknown> | undefined;

function start(statement: Statement) {
  const [prepared, values = []] = [prepare(statement), statement.values];
  cursor = prepared.reader ? prepared.iterate(values) : undefined;
  if (!cursor) prepared.run(values);
}

function nextRows() {
  const rows: unknown[] = [];
  while (cursor && rows.length < ROWS_PER_ANSWER) {
    const { done, value } = cursor.next();
    if (done) cursor = undefined;
    else rows.push(value);
  }
  return { rows, hasMore: cursor !== undefined };
}

port.on('message', (request: ReaderRequest) => {
  if (request !== 'more') cursor?.return?.();
  if (request === 'close') {
    connection.close();
    return port.close();
  }
  try {
    if (request !== 'more') start(request);
    port.postMessage(nextRows());
  } catch (error) {
    port.postMessage({ failure: String(error) });
  }
});
