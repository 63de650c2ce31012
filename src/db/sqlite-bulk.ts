import type Sqlite from 'better-sqlite3';

/** New rows land all over the indexes, whose pages should stay in memory and be copied out seldom. */
const BULK_PAGES = 12_000;
/** Beside a server the WAL is kept short, since each of the desk's reads looks through it. */
const SHARED_WAL_PAGES = 200;

/** `wasClosed` says that no other process had the file open when this one opened it. */
export function forBulkWrites(writer: Sqlite.Database, wasClosed: boolean) {
  const othersCommits = () => writer.pragma('data_version', { simple: true });
  const atFirst = othersCommits();
  writer.pragma(`cache_size = ${BULK_PAGES}`);
  return {
    isAlone() {
      const isAlone = wasClosed && othersCommits() === atFirst;
      writer.pragma(`wal_autocheckpoint = ${isAlone ? BULK_PAGES : SHARED_WAL_PAGES}`);
      return isAlone;
    },
  };
}
