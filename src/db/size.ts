import { stat } from 'node:fs/promises';
import { sql } from 'kysely';
import type { Library } from './database.ts';
import { fileOf } from './location.ts';

/** The bytes that a library takes on disk, with its indexes. */
export async function sizeOf({ location, read }: Library): Promise<number> {
  const file = fileOf(location);
  if (file) return (await stat(file)).size;
  const tables = sql<{ bytes: number }>`(
    select coalesce(sum(pg_total_relation_size(oid)), 0)::float8 as bytes from pg_class
    where relkind = 'r' and pg_table_is_visible(oid) and relnamespace != 'pg_catalog'::regnamespace)`;
  const { bytes } = await read
    .selectFrom(tables.as('size'))
    .select('size.bytes')
    .executeTakeFirstOrThrow();
  return bytes;
}
