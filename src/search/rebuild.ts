import { idsOf } from '../db/by-id.ts';
import type { Db } from '../db/db.ts';
import { searchIndex } from '../db/search-index.ts';
import { inChunks } from '../jobs/chunks.ts';
import { reindexMembers } from './members.ts';
import { reindexTitles } from './titles.ts';

const ROWS_AT_ONCE = 2000;

const INDEXES = [
  { source: 'titles', table: 'title_search', reindex: reindexTitles },
  { source: 'members', table: 'member_search', reindex: reindexMembers },
] as const;

/** Empties the search index and fills it again from the titles, books and members. */
export async function rebuildSearchIndex(tx: Db): Promise<void> {
  for (const { source, table, reindex } of INDEXES) {
    await searchIndex(tx, table).clear();
    const query = tx.selectFrom(source).select('id').orderBy('id').limit(ROWS_AT_ONCE);
    const after = (last?: { id: number }) => query.where('id', '>', last?.id ?? 0).execute();
    for await (const rows of inChunks(after, ROWS_AT_ONCE)) await reindex(tx, idsOf(rows));
  }
}
