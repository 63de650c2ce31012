import { sql } from 'kysely';
import type { Sighting } from '../../../shared/api/stocktakes.ts';
import { byId } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import type { Finding } from '../../db/tables/circulation.ts';
import { Problem } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { inChunks } from '../../jobs/chunks.ts';
import { type Copy, selectCopies } from '../copies.ts';
import type { Scanner } from '../desk/scanner.ts';
import { belongsIn, lockStocktake, selectStocktakes } from './stocktake.ts';

const LOOKUP_STEP = 200;

const unknown = (code: string): Sighting => ({
  code,
  finding: 'unknown',
  bookId: null,
  title: null,
});

function findingOf(book: Copy & { belongs: unknown }): Finding {
  if (book.loanId !== null) return 'on-loan';
  if (book.state !== 'circulating') return book.state;
  return book.belongs ? 'expected' : 'misplaced';
}

/** What each code turns out to be. Done in steps before the write, which then is brief. */
async function identify(db: Db, scanner: Scanner, id: number, codes: string[]) {
  const stocktake = await selectStocktakes(db).where('id', '=', id).executeTakeFirst();
  const sightings: Sighting[] = [];
  if (!stocktake) return sightings;
  for await (const some of inChunks(codes, LOOKUP_STEP)) {
    const scans = await Promise.all(
      some.map(async (code) => ({ code: code.trim(), bookId: await scanner.bookId(code) })),
    );
    const ids = scans.flatMap(({ bookId }) => bookId ?? []);
    const rows = await selectCopies(db)
      .select(belongsIn(stocktake).as('belongs'))
      .select(sql<string>`(select title from titles where titles.id = title_id)`.as('title'))
      .where(db.oneOf('books.id', ids))
      .execute();
    const books = byId(rows);
    for (const { code, bookId } of scans) {
      const book = bookId && books.get(bookId);
      sightings.push(
        book ? { code, finding: findingOf(book), bookId, title: book.title } : unknown(code),
      );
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
    seen.bookId === null || present.has(seen.bookId) ? seen : unknown(seen.code),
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
