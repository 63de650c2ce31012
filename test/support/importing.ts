import { onTestFinished } from 'vitest';
import { checkLibrary } from '../../src/cli/check-library.ts';
import { openDatabase } from '../../src/db/database.ts';
import { exportText } from '../../src/exports/text.ts';
import { bufferSource } from '../../src/files/source.ts';
import { dryRun, importNow, undoNow } from '../../src/imports/running/command.ts';
import { LIFECYCLE } from '../../src/server/lifecycle.ts';
import { emptyDatabase } from './databases.ts';

export { lines, numbered, problemsOf } from './reading.ts';

/** A library's imports and exports, in this process, through the command line's pipeline. */
export function transferring({ database, clock }) {
  const rows = async (sql) => (await database.read.query({ sql })).rows;
  const local = (
    kind,
    file,
    { retiresAbsent = false, onProgress = () => {}, ...options } = {},
  ) => ({
    kind,
    path: 'list',
    source: bufferSource(Buffer.from(file)),
    options,
    retiresAbsent,
    onStep: onProgress,
    onWait() {},
    lifecycle: LIFECYCLE,
    clock,
  });
  return {
    database,
    rows,
    import: (...given) => importNow(database, local(...given)),
    preview: (...given) => dryRun(database, local(...given)),
    undo: ({ id }) => undoNow(database, LIFECYCLE, id, clock),
    async export(what, format = 'csv') {
      let text = '';
      for await (const piece of exportText(database.read, { what, format })) text += piece;
      return text;
    },
    faults: async () => (await checkLibrary(database.read)).filter((r) => r.faults.length > 0),
    /** Each book with its title, and each title that has none. */
    shelf: () =>
      rows(`select title, volume, author, isbn, other_code, publisher, year, language, subjects,
          original_script, barcode, call_number, type, location, state
        from titles left join books on books.title_id = titles.id and books.deleted_at is null
        where titles.deleted_at is null order by titles.id, barcode`),
    people: () =>
      rows(`select card, name, email, category, grade, group_name, number, expires_on,
          block_reason, case when retired_at is null then 0 else 1 end as retired
        from members where erased_at is null order by id`),
  };
}

export async function emptyLibrary(kind = 'sqlite') {
  const database = await openDatabase(await emptyDatabase(kind));
  onTestFinished(() => database.close());
  return transferring({ database, clock: () => new Date() });
}

/** What a catalogue file puts into an empty library. */
export async function imported(file, options = {}) {
  const library = await emptyLibrary();
  const result = await library.import('catalogue', file, options);
  return { ...library, result, books: await library.shelf() };
}
