import type { InferResult } from 'kysely';
import type { Draft, Entry } from '../../../shared/api/intake.ts';
import type { Db } from '../../db/db.ts';
import { orRefuse } from '../../errors/problem.ts';
import { page } from '../../http/paging.ts';
import { choicesFor } from '../title-queries.ts';

export const selectEntries = (db: Db) =>
  db
    .selectFrom('intake_entries')
    .select(['id', 'isbn', 'status', 'source', 'title_id as titleId'])
    .select(['cover_id as coverId', 'draft']);

type Row = InferResult<ReturnType<typeof selectEntries>>[number];

async function toEntry(db: Db, { draft, ...row }: Row): Promise<Entry> {
  const choices = await choicesFor(db, row.isbn, row.titleId);
  return { ...row, choices, ...(JSON.parse(draft) as Draft) };
}

export async function getEntry(db: Db, id: number): Promise<Entry> {
  const row = await selectEntries(db).where('id', '=', id).executeTakeFirst();
  return toEntry(db, orRefuse(row, 'INTAKE_ENTRY_NOT_FOUND'));
}

export async function listEntries(db: Db, paging: Parameters<typeof page>[1]) {
  const { items, next } = await page(selectEntries(db), paging, { id: 'id', descending: true });
  const entries = [];
  for (const row of items) entries.push(await toEntry(db, row));
  return { items: entries, next };
}
