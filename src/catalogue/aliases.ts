import type { Db } from '../db/db.ts';
import { type Params, prepared } from '../db/prepared.ts';

/** Before titles are renamed or merged: whatever they have been called will stand for `heirId`. */
export async function recordAliases(tx: Db, titleIds: number[], heirId: number) {
  await tx
    .updateTable('former_identities')
    .set({ title_id: heirId })
    .where(tx.oneOf('title_id', titleIds))
    .execute();
  const present = await tx
    .selectFrom('titles')
    .select('identity')
    .distinct()
    .where(tx.oneOf('id', titleIds))
    .orderBy('identity')
    .execute();
  await tx
    .insertRows(
      'former_identities',
      present.map(({ identity }) => ({ identity, title_id: heirId })),
    )
    .onConflict((conflict) => conflict.column('identity').doUpdateSet({ title_id: heirId }))
    .execute();
}

/** The titles that once had these identities, where no title has them now. */
export const selectHeirs = prepared((db, param: Params<{ keys: string[] }>) =>
  db
    .selectFrom('former_identities as former')
    .innerJoin('titles', 'titles.id', 'former.title_id')
    .select(['former.identity as former', 'titles.identity', 'title'])
    .where(db.oneOf('former.identity', param('keys')))
    .where('deleted_at', 'is', null)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('titles as namesake')
            .select('namesake.id')
            .whereRef('namesake.identity', '=', 'former.identity'),
        ),
      ),
    ),
);
