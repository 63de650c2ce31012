import type { Db } from '../../db/db.ts';
import { orRefuse } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { page } from '../../http/paging.ts';
import { overridesOf } from '../overrides.ts';
import type { Circulation } from '../service.ts';

const selectReviews = (db: Db) =>
  db
    .selectFrom('scan_reviews')
    .innerJoin('books', 'books.id', 'book_id')
    .innerJoin('titles', 'titles.id', 'books.title_id')
    .leftJoin('members', 'members.id', 'member_id')
    .select(['scan_reviews.id', 'scan', 'book_id as bookId', 'barcode', 'title'])
    .select(['member_id as memberId', 'members.name as memberName'])
    .select(['scanned_at as scannedAt', 'received_at as receivedAt']);

/** Of two who settle one review together, the second finds no row and is rolled back. */
async function settle(tx: Db, id: number) {
  const deletion = tx.deleteFrom('scan_reviews').where('id', '=', id).returning('id');
  orRefuse(await deletion.executeTakeFirst(), 'NOT_FOUND');
  return {};
}

export function reviewRoutes(api: Api, circulation: Circulation) {
  api.read('GET /desk/reviews', (db, { query }) =>
    page(selectReviews(db), query, { id: 'scan_reviews.id' }),
  );

  api.write('POST /desk/reviews/:id/apply', async (tx, { actor, params: { id }, body, now }) => {
    const review = selectReviews(tx).where('scan_reviews.id', '=', id);
    const { bookId, memberId } = orRefuse(await review.executeTakeFirst(), 'NOT_FOUND');
    const origin = { channel: 'desk', actorId: actor.id, now } as const;
    const overrides = overridesOf(actor, body.override);
    const item = { kind: 'copy', bookId } as const;
    const result =
      memberId === null
        ? await circulation.return.run(tx, { ...origin, bookId })
        : await circulation.lend.run(tx, { ...origin, memberId, item, overrides });
    return result.kind === 'refused' ? result : settle(tx, id);
  });

  api.write('DELETE /desk/reviews/:id', (tx, { params }) => settle(tx, params.id));
}
