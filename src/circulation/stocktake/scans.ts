import { sql } from 'kysely';
import type { Sighting } from '../../../shared/api/stocktakes.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import type { Finding } from '../../db/tables/circulation.ts';
import { Problem } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { byId } from '../by-id.ts';
import { type Copy, selectCopies } from '../copies.ts';
import type { Scanner } from '../desk/scanner.ts';
import { belongsIn, lockStocktake, selectStocktakes } from './stocktake.ts';

const LOOKUP_STEP = 200;

function findingOf(book: (Copy & { belongs: unknown }) | undefined): Finding {
  if (!book) return 'unknown';
  if (book.loanId !== null) return 'on-loan';
  if (book.state !== 'circulating') return book.state;
  return book.belongs ? 'expected' : 'misplaced';
}

/** What each code turns out to be. Done in steps before the write, which then is brief. */
async function identify(db: Db, scanner: Scanner, id: number, codes: string[]) {
  const stocktake = await selectStocktakes(db).where('id', '=', id).executeTakeFirst();
  const sightings: Sighting[] = [];
  while (stocktake && sightings.length < codes.length) {
    const some = codes.slice(sightings.length, sightings.length + LOOKUP_STEP);
    const ids = await Promise.all(some.map((code) => scanner.bookId(code)));
    const rows = await selectCopies(db)
      .select(belongsIn(stocktake).as('belongs'))
      .select(sql<string>`(select title from titles where titles.id = title_id)`.as('title'))
      .where(
        db.oneOf(
          'books.id',
          ids.flatMap((bookId) => bookId ?? []),
        ),
      )
      .execute();
    const books = byId(rows);
    for (const [index, code] of some.entries()) {
      const found = ids[index];
      const book = found === undefined ? undefined : books.get(found);
      const { id: bookId = null, title = null } = book ?? {};
      sightings.push({ code: code.trim(), finding: findingOf(book), bookId, title });
    }
  }
  return sightings;
}

/** The scans' foreign keys would lock the copies in the order of scanning, and fail on any that is gone. */
async function lockSighted(tx: Db, sightings: Sighting[]): Promise<Sighting[]> {
  const ids = sightings.flatMap(({ bookId }) => bookId ?? []);
  const books = tx.selectFrom('books').select('id').where(tx.oneOf('id', ids));
  const present = byId(await lock(tx, { sharedCopies: ids }, () => books.execute()));
  return sightings.map((seen) =>
    seen.bookId === null || present.has(seen.bookId)
      ? seen
      : { code: seen.code, finding: 'unknown', bookId: null, title: null },
  );
}

/** A book that is scanned again is still one book. */
async function record(tx: Db, id: number, identified: Sighting[], now: Date) {
  const { scanned, finishedAt } = await lockStocktake(tx, id);
  if (finishedAt) throw new Problem('STOCKTAKE_FINISHED');
  const sightings = await lockSighted(tx, identified);
  const scanned_at = now.toISOString();
  const rows = sightings.map(({ code, bookId: book_id, finding }) => {
    return { stocktake_id: id, code, book_id, finding, scanned_at };
  });
  const { numInsertedOrUpdatedRows: added } = await tx
    .insertRows('stocktake_scans', rows)
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirst();
  const total = { scanned: scanned + Number(added) };
  await tx.updateTable('stocktakes').set(total).where('id', '=', id).execute();
  return sightings;
}

export function stocktakeScanRoutes(api: Api, scanner: Scanner) {
  const { read } = api.services.database;

  api.write(
    'POST /stocktakes/:id/scans',
    async (tx, { params, now }, identified: Sighting[]) => {
      const items = await record(tx, params.id, identified, now);
      return { value: { items }, subjects: [] };
    },
    ({ params, body }) => identify(read, scanner, params.id, body.barcodes),
  );

  api.write(
    'POST /stocktakes/:id/uploads',
    async (tx, { params, now }, identified: Sighting[]) => {
      const sightings = await record(tx, params.id, identified, now);
      const findings: Partial<Record<Finding, number>> = {};
      for (const { finding } of sightings) findings[finding] = (findings[finding] ?? 0) + 1;
      return { value: { codes: sightings.length, findings }, subjects: [] };
    },
    async ({ params, body }) => {
      const { readCodes } = await import('./code-file.ts');
      return identify(read, scanner, params.id, await readCodes(body));
    },
  );
}
