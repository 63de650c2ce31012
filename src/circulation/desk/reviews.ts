import type { Db } from '../../db/db.ts';
import { orRefuse } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { page } from '../../http/paging.ts';
import type { Circulation } from '../service.ts';
import { carryOut, type WaitingScan } from './carry-out.ts';

const selectReviews = (db: Db) =>
  db
    .selectFrom('scan_reviews')
    .innerJoin('books', 'books.id', 'book_id')
    .innerJoin('titles', 'titles.id', 'books.title_id')
    .leftJoin('members', 'members.id', 'member_id')
    .select(['scan_reviews.id', 'scan', 'reason', 'book_id as bookId', 'barcode', 'title'])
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

  api.write('POST /desk/reviews/:id/apply', async (tx, call) => {
    const { id } = call.params;
    const review = selectReviews(tx).where('scan_reviews.id', '=', id);
    const { bookId, memberId, reason, scannedAt, receivedAt } = orRefuse(
      await review.executeTakeFirst(),
      'NOT_FOUND',
    );
    const countsAt = reason === 'ownLoan' || reason === 'voidsRenewal' ? receivedAt : scannedAt;
    const waiting: WaitingScan =
      memberId === null
        ? { scan: 'return', bookId, scannedAt, countsAt }
        : { scan: 'checkout', item: { kind: 'copy', bookId }, memberId };
    const result = await carryOut(tx, circulation, waiting, call);
    return result.kind === 'refused' ? result : settle(tx, id);
  });

  api.write('DELETE /desk/reviews/:id', (tx, { params }) => settle(tx, params.id));
}
