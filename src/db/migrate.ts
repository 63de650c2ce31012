import type { SqlDriver } from '@lendonce/idempotency';
import { english } from '../i18n/translator.ts';
import type { Db } from './db.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { SPELLINGS } from './migrations/spelling.ts';

/** Another server may be in the middle of a long migration. */
export const MIGRATION_WAIT_MS = 10 * 60 * 1000;

const FIND_TABLE = {
  postgres: 'select 1 from pg_tables where schemaname = current_schema() and tablename = $1',
  sqlite: 'select 1 from sqlite_schema where name = ?',
};

export const hasTable = async (db: Db, name: string) =>
  (await db.query({ sql: FIND_TABLE[db.dialect], values: [name] })).rows.length > 0;

export class NewerSchemaError extends Error {
  readonly versions: { version: number; known: number };

  constructor(version: number) {
    const versions = { version, known: MIGRATIONS.length };
    super(english().t('BACKUP_INVALID_newer', { ns: 'errors', ...versions }));
    this.versions = versions;
  }
}

/** How many migrations the database has had. Refuses one that is from a newer Lendonce. */
export async function readVersion(db: Db): Promise<number> {
  if (!(await hasTable(db, 'migrations'))) return 0;
  const applied = await db.selectFrom('migrations').select('version').execute();
  const version = Math.max(0, ...applied.map((row) => row.version));
  if (version > MIGRATIONS.length) throw new NewerSchemaError(version);
  return version;
}

/** Applies what is missing, all or nothing. Of servers that start together, one does the work. */
export async function migrate(driver: SqlDriver<Db>, from: number, to = MIGRATIONS.length) {
  if (from === to) return;
  await driver.transaction(async ({ tx }) => {
    await tx.lockName('migrations');
    const version = await readVersion(tx);
    await tx.query({ sql: 'create table if not exists migrations (version integer primary key)' });
    for (const [index, migration] of MIGRATIONS.slice(0, to).entries()) {
      if (index < version) continue;
      for (const sql of migration(SPELLINGS[tx.dialect])) await tx.query({ sql });
      await tx
        .insertInto('migrations')
        .values({ version: index + 1 })
        .execute();
    }
  }, MIGRATION_WAIT_MS);
}
