import type { Db } from './db.ts';
import type { SearchIndex, SearchTable, SoughtTerm } from './search-terms.ts';

/** A row fills a twentieth of a page or less, and is merged five or six times in a large index. */
const pagesToMerge = (rows: number) => 16 + Math.ceil(rows / 3);

const spell = ({ text, isPrefix }: SoughtTerm) => `"${text}"${isPrefix ? '*' : ''}`;

export function sqliteIndex(db: Db, table: SearchTable): SearchIndex {
  return {
    async replace(ids, rows) {
      await db.query({
        sql: `delete from ${table} where rowid in (select value from json_each(?))`,
        values: [JSON.stringify(ids)],
      });
      // FTS5 starts a new segment whenever a row id is lower than the one before.
      const sorted = rows.toSorted((a, b) => a.id - b.id);
      await db.query({
        sql: `insert into ${table} (rowid, terms) select value->>0, value->>1 from jsonb_each(?)`,
        values: [JSON.stringify(sorted.map(({ id, terms }) => [id, terms.join(' ')]))],
      });
      await db.query({
        sql: `insert into ${table} (${table}, rank) values ('merge', cast(? as integer))`,
        values: [pagesToMerge(Math.max(ids.length, rows.length))],
      });
    },

    clear: () => db.query({ sql: `delete from ${table}` }),

    async find(match, before, limit) {
      const { rows } = await db.query<{ id: number }>({
        // Numbers are bound as floats, and FTS5 seeks only by an integer.
        sql: `select rowid as id from ${table} where ${table} match ? and rowid < cast(? as integer)
          order by rowid desc limit ?`,
        values: [
          match.map((group) => `(${group.map(spell).join(' OR ')})`).join(' AND '),
          before,
          limit,
        ],
      });
      return rows.map(({ id }) => id);
    },
  };
}
