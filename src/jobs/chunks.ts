import { setImmediate } from 'node:timers/promises';
import { type SelectQueryBuilder, sql } from 'kysely';

/** Resolves once the event loop has served what was waiting. */
export const giveWay = () => setImmediate();

/**
 * Lets the event loop serve requests after each item, and ends early once `stop` is aborted.
 * Awaiting SQLite does neither, since it answers at once on this thread.
 */
export async function* paced<T>(items: Iterable<T> | AsyncIterable<T>, stop?: AbortSignal) {
  if (stop?.aborted) return;
  for await (const item of items) {
    yield item;
    await giveWay();
    if (stop?.aborted) return;
  }
}

/** A list, or a query for the rows after the last one, which is asked until it finds none. */
type Rows<T> = readonly T[] | ((last: T | undefined) => Promise<T[]>);

/** Rows in `paced` chunks of at most `size`. Give each chunk a transaction of its own. */
export function inChunks<T>(rows: Rows<T>, size: number, stop?: AbortSignal) {
  async function* chunks() {
    let page = typeof rows === 'function' ? await rows(undefined) : rows;
    while (page.length > 0) {
      for (let start = 0; start < page.length; start += size) yield page.slice(start, start + size);
      page = typeof rows === 'function' ? await rows(page.at(-1)) : [];
    }
  }
  return paced(chunks(), stop);
}

/** All of a query's rows, in chunks and in the order of the column `id`. */
export function pagesOf<Schema, Table extends keyof Schema, Row extends { id: number }>(
  query: SelectQueryBuilder<Schema, Table, Row>,
  id: string,
  size = 1000,
) {
  const page = query.orderBy(sql.ref(id)).limit(size);
  return inChunks<Row>((last) => page.where(sql.ref(id), '>', last?.id ?? 0).execute(), size);
}

/** For work that finds its own next chunk: runs `step` for as long as it says that more is left. */
export async function repeatWhile(step: () => Promise<boolean>, stop?: AbortSignal) {
  while (!stop?.aborted && (await step())) await giveWay();
}
