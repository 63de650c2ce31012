import type { SelectQueryBuilder } from 'kysely';
import { page } from './paging.ts';

/** All of a query's rows in the order of their ids, a page at a time. */
export async function* pagesOf<Schema, Table extends keyof Schema, Row extends { id: number }>(
  query: SelectQueryBuilder<Schema, Table, Row>,
  id: string,
  limit = 1000,
) {
  for (let cursor = ''; ; ) {
    const { items, next } = await page(query, { cursor, limit }, { id });
    yield items;
    if (next === null) return;
    cursor = next;
  }
}
