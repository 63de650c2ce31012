import { type SqlBool, sql } from 'kysely';
import type { Stocktake } from '../../../shared/api/stocktakes.ts';
import { availableBook } from '../../catalogue/book-status.ts';
import type { Db } from '../../db/db.ts';
import type { Api } from '../../http/api.ts';
import { page } from '../../http/paging.ts';
import { futureFrom } from '../../time/future.ts';
import { lastIdleReturn, lastReturnedBy } from '../loans/scans.ts';
import { belongsIn, getStocktake } from './stocktake.ts';

const DETAILS = ['title', 'author', 'call_number as callNumber', 'location'] as const;

/** Books that should have been on the shelves. One that has crossed the desk since has been seen. */
function selectMissing(db: Db, stocktake: Stocktake, now: Date) {
  const { id, startedAt } = stocktake;
  const future = futureFrom(now);
  return db
    .selectFrom('books')
    .innerJoin('titles', 'titles.id', 'books.title_id')
    .select(['books.id', sql.lit('missing' as const).as('finding'), 'books.id as bookId'])
    .select(['barcode', ...DETAILS])
    .where(belongsIn(stocktake))
    .where(
      sql<SqlBool>`not exists (select 1 from stocktake_scans
        where book_id = books.id and stocktake_id = ${id})`,
    )
    .where(availableBook)
    .where('books.created_at', '<=', startedAt)
    .where(sql<SqlBool>`coalesce(${lastReturnedBy(future)} <= ${startedAt}, true)`)
    .where(sql<SqlBool>`coalesce(${lastIdleReturn} <= ${startedAt}, true)`);
}

const selectOddScans = (db: Db, { id }: Stocktake) =>
  db
    .selectFrom('stocktake_scans')
    .leftJoin('books', 'books.id', 'book_id')
    .leftJoin('titles', 'titles.id', 'books.title_id')
    .select(['stocktake_scans.id', 'finding', 'book_id as bookId'])
    .select([db.fn.coalesce('barcode', 'code').as('barcode'), ...DETAILS])
    .where('stocktake_id', '=', id)
    .where('finding', '!=', sql.lit('expected'));

/** Those drop out that staff have since taken back. */
const stillOut = sql<SqlBool>`exists (select 1 from loans where loaned_at <= scanned_at and
  id = (select loan_id from active_loans where active_loans.book_id = stocktake_scans.book_id))`;

export function stocktakeListRoutes(api: Api) {
  const inScanOrder = { id: 'stocktake_scans.id' };

  api.read(
    'GET /stocktakes/:id/missing',
    // Where few are missing, one page means looking at every book.
    (_db, { params, query, now }) =>
      api.services.database.longRead(async (db) =>
        page(selectMissing(db, await getStocktake(db, params.id), now), query, {
          id: 'books.id',
        }),
      ),
  );

  api.read('GET /stocktakes/:id/unexpected', async (db, { params, query }) => {
    const scans = selectOddScans(db, await getStocktake(db, params.id));
    return page(scans.where('finding', '!=', 'on-loan'), query, inScanOrder);
  });

  api.read('GET /stocktakes/:id/on-loan', async (db, { params, query }) => {
    const scans = selectOddScans(db, await getStocktake(db, params.id));
    return page(scans.where('finding', '=', 'on-loan').where(stillOut), query, inScanOrder);
  });
}
