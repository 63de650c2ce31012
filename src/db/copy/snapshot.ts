import { isPostgresUrl } from '../location.ts';
import { withMaintenance } from '../maintenance.ts';
import { readVersion } from '../migrate.ts';
import { readMark, writeMark } from './mark.ts';
import { copyFile, withFile } from './sqlite-file.ts';
import { copyToSqlite } from './to-sqlite.ts';

const noLibrary = () => new Error('It holds no library.');

/** Writes one committed state of either database to a new SQLite file, marked as a backup. */
export async function writeSnapshot(location: string, file: string): Promise<void> {
  if (isPostgresUrl(location)) return snapshotPostgres(location, file);
  await copyFile(location, file);
  await withMaintenance(file, async (copy) => {
    if (copy.version === 0) throw noLibrary();
    if ((await readMark(copy.read)) !== 'library') return;
    await copy.transaction((tx) => writeMark(tx, 'backup'));
  });
}

const snapshotPostgres = (url: string, file: string) =>
  withMaintenance(url, (source) =>
    source.transaction(async (snapshot) => {
      await snapshot.query({ sql: 'set transaction isolation level repeatable read, read only' });
      if (source.version === 0) throw noLibrary();
      // Before the first read. A restore empties tables even for snapshots that are older than it.
      await snapshot.query({ sql: 'lock table migrations in access share mode' });
      const version = await readVersion(snapshot);
      await withMaintenance(file, async (copy) => {
        await copy.migrate(version);
        await copy.transaction((tx) => writeMark(tx, 'backup without search index'));
      });
      await withFile(file, (connection) => copyToSqlite(snapshot, connection));
    }),
  );
