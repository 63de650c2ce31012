import type { Db } from './db.ts';

/** Any other encoding would refuse, or mangle, the first name in a script that it lacks. */
export async function assertUtf8(db: Db, description: string): Promise<void> {
  if (db.dialect !== 'postgres') return;
  const { rows } = await db.query<{ server_encoding: string }>({ sql: 'show server_encoding' });
  const encoding = rows[0]?.server_encoding;
  if (encoding === 'UTF8') return;
  throw new Error(
    `The ${description} is encoded in ${encoding}, and Lendonce needs UTF8. ` +
      'Make one with "createdb --encoding=UTF8 --locale=C --template=template0 NAME". ' +
      'Move a library there with "lendonce backup FILE --db OLD" and "lendonce restore FILE --db NEW".',
  );
}
