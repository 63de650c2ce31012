import { type SqlBool, sql } from 'kysely';

/**
 * `deleted_at is null` for books that are looked up by a list. Said plainly, it lets PostgreSQL read
 * the whole index of undeleted barcodes, which it takes for tiny until it has analysed the table.
 */
export const IS_UNDELETED = sql<SqlBool>`case when deleted_at is null then true end`;
