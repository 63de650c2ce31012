import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Database } from '../../db/database.ts';
import type { Db } from '../../db/db.ts';
import { piecesOf, type Source } from '../../files/source.ts';

const STORED_PIECE_BYTES = 1024 * 1024;

/** Keeps a file in the database, where any server finds it, a piece to a transaction. */
export async function storeUpload(database: Database, file: Buffer, now: Date) {
  const upload = randomUUID();
  for (const [position, bytes] of [...piecesOf(file, STORED_PIECE_BYTES)].entries()) {
    const piece = { upload, position, bytes, created_at: now.toISOString() };
    await database.transaction((tx) => tx.insertInto('import_uploads').values(piece).execute());
    await nextTurn();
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
      for (const { position } of pieces) {
        const piece = stored.select('bytes').where('position', '=', position);
        yield* piecesOf((await piece.executeTakeFirstOrThrow()).bytes);
        // SQLite answers at once, so without this no timer would run until the file's end.
        await nextTurn();
      }
    },
  };
}

/** A list of people goes at once. A catalogue may be large, and is swept piece by piece. */
export async function releaseUpload(tx: Db, importId: number) {
  const personal = tx
    .selectFrom('imports')
    .select('upload')
    .where('id', '=', importId)
    .where('kind', '!=', 'catalogue')
    .$narrowType<{ upload: string }>();
  await tx.deleteFrom('import_uploads').where('upload', 'in', personal).execute();
  await tx.updateTable('imports').set({ upload: null }).where('id', '=', importId).execute();
}
