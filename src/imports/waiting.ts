import type { Db } from '../db/db.ts';

/** The oldest import that a server can work on. A command line reads its own file from disk. */
export async function nextWaiting(db: Db) {
  const waiting = await db
    .selectFrom('imports')
    .select('id')
    .where((eb) =>
      eb.or([
        eb('status', '=', 'undoing'),
        eb('status', 'in', ['previewing', 'running']).and('upload', 'is not', null),
      ]),
    )
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  return waiting?.id;
}
