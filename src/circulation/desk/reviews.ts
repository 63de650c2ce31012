import type { Db } from '../../db/db.ts';
import { orRefuse } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { page } from '../../http/paging.ts';
import { lendAlone } from '../loans/lend-alone.ts';
import { takeBack } from '../loans/return.ts';
import { assertNoRefusal, leewayOf } from '../obstacles.ts';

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

export function reviewRoutes(api: Api) {
  api.read('GET /desk/reviews', (db, { query }) =>
    page(selectReviews(db), query, { id: 'scan_reviews.id' }),
  );

  api.write('POST /desk/reviews/:id/apply', async (tx, { actor, params: { id }, body, now }) => {
    const review = selectReviews(tx).where('scan_reviews.id', '=', id);
    const { bookId, memberId } = orRefuse(await review.executeTakeFirst(), 'NOT_FOUND');
    const scan = { bookId, now, isSelfService: false };
    const leeway = leewayOf(actor, body.override);
    const outcome =
      memberId === null
        ? (await takeBack(tx, [scan])).outcomes[0]
        : await lendAlone(tx, { ...scan, memberId, leeway, actorId: actor.id });
    if (outcome && 'refused' in outcome) assertNoRefusal(outcome);
    return settle(tx, id);
  });

  api.write('DELETE /desk/reviews/:id', (tx, { params }) => settle(tx, params.id));
}
