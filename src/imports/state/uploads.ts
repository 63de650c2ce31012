import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Database } from '../../db/database.ts';
import type { Db } from '../../db/db.ts';
import { piecesOf, type Source } from '../../files/source.ts';
import { paced } from '../../jobs/chunks.ts';
import { repeatWithGaps } from './claim.ts';
import type { ImportRow } from './store.ts';

const STORED_PIECE_BYTES = 1024 * 1024;
const PIECES_DROPPED_AT_ONCE = 8;

/** Keeps a file in the database, where any server finds it, a piece to a transaction. */
export async function storeUpload(database: Database, file: Buffer, now: Date) {
  const upload = randomUUID();
  for await (const [position, bytes] of paced([...piecesOf(file, STORED_PIECE_BYTES)].entries())) {
    const piece = { upload, position, bytes, created_at: now.toISOString() };
    await database.transaction((tx) => tx.insertInto('import_uploads').values(piece).execute());
  }
  return upload;
}

export async function uploadSource(db: Db, upload: string): Promise<Source> {
  const stored = db.selectFrom('import_uploads').where('upload', '=', upload);
  const pieces = await stored
    .select(['position', sql<number>`length(bytes)`.as('size')])
    .orderBy('position')
    .execute();
  return {
    size: pieces.reduce((sum, { size }) => sum + size, 0),
    async *read() {
      for await (const { position } of paced(pieces)) {
        const piece = stored.select('bytes').where('position', '=', position);
        yield* piecesOf((await piece.executeTakeFirstOrThrow()).bytes);
      }
    },
  };
}

/** As much of a file as a desk can wait for. True where more may be left. */
export async function dropSomePieces(tx: Db, upload: string | null) {
  if (upload === null) return false;
  const pieces = tx.selectFrom('import_uploads').select('position').where('upload', '=', upload);
  const { numDeletedRows } = await tx
    .deleteFrom('import_uploads')
    .where('upload', '=', upload)
    .where('position', 'in', pieces.limit(PIECES_DROPPED_AT_ONCE))
    .executeTakeFirstOrThrow();
  return Number(numDeletedRows) === PIECES_DROPPED_AT_ONCE;
}

/** An ordinary file goes at once. The rest of a large one is left to `dropReleased`. */
export async function releaseUpload(tx: Db, { id, upload }: Pick<ImportRow, 'id' | 'upload'>) {
  await dropSomePieces(tx, upload);
  await tx.updateTable('imports').set({ upload: null }).where('id', '=', id).execute();
}

/** A file may name people, so one that no import needs any more does not wait for the sweep. */
export async function dropReleased(database: Database, upload: string) {
  const needing = database.read.selectFrom('imports').select('id').where('upload', '=', upload);
  if (await needing.executeTakeFirst()) return;
  await repeatWithGaps(database, (tx) => dropSomePieces(tx, upload));
}
