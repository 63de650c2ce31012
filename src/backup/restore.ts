import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Contents } from '../../shared/api/backups.ts';
import { readMark } from '../db/copy/mark.ts';
import { highestId } from '../db/copy/sequences.ts';
import { replaceContent, withFile } from '../db/copy/sqlite-file.ts';
import { copyToPostgres } from '../db/copy/to-postgres.ts';
import { isPostgresUrl } from '../db/database.ts';
import { isForeignFile, type Maintenance, withMaintenance } from '../db/maintenance.ts';
import { NewerSchemaError } from '../db/migrate.ts';
import { Problem, problem } from '../errors/problem.ts';
import { storageFault } from '../errors/storage.ts';
import { countContents, isEmpty } from './contents.ts';
import { defaultFolder, timeInName } from './folder.ts';
import { startAfresh } from './fresh-start.ts';
import { withScratchFile } from './partial-file.ts';
import { stageBackup } from './staging.ts';
import { takeBackup } from './take.ts';

export interface Restoration {
  file: string;
  /** The library to restore into. */
  location: string;
  /** Replace a library that is there. */
  force: boolean;
  now: Date;
}

export interface Restored {
  contents: Contents;
  description: string;
  /** Where the library that was replaced is kept. */
  replaced?: string | undefined;
}

/** All or nothing, into either database. A server may be running on it. */
export async function restoreBackup(restoration: Restoration): Promise<Restored> {
  const { file, location } = restoration;
  const toPostgres = isPostgresUrl(location);
  return withScratchFile(location, async (staged) => {
    await stageBackup(file, staged);
    const contents = await withMaintenance(staged, ({ read }) => countContents(read));
    return { contents, ...(await (toPostgres ? intoPostgres : intoSqlite)(staged, restoration)) };
  });
}

async function intoPostgres(staged: string, restoration: Restoration) {
  const { location, now, force } = restoration;
  const usedId = await withMaintenance(staged, ({ read }) => highestId(read));
  return withMaintenance(location, async (target) => {
    const replaced = await keepOccupant(target, restoration);
    await target.transaction(async (tx) => {
      await tx.query({ sql: 'lock table migrations, members, titles' });
      if (!force && !(await isEmpty(tx))) throw notEmpty();
      await withFile(staged, (connection) => copyToPostgres(connection, tx));
      await startAfresh(tx, { now, usedId, needsSearchIndex: true });
    });
    return { description: target.description, replaced };
  });
}

async function intoSqlite(staged: string, restoration: Restoration) {
  const location = resolve(restoration.location);
  const { now, force } = restoration;
  const { replaced, usedId } = await withMaintenance(location, async (target) => ({
    replaced: await keepOccupant(target, restoration),
    usedId: await highestId(target.read),
  })).catch(async (error) => {
    const isNewer = error instanceof NewerSchemaError;
    if (!isNewer && storageFault(error) !== 'damaged') throw error;
    if (!force) throw isNewer ? notEmpty() : problem('LIBRARY_NOT_EMPTY', 'unreadable');
    return { replaced: await setAside(location, now), usedId: 0 };
  });
  await withMaintenance(staged, async (copy) => {
    const needsSearchIndex = (await readMark(copy.read)) === 'backup without search index';
    await copy.transaction((tx) => startAfresh(tx, { now, usedId, needsSearchIndex }));
  });
  await withMaintenance(location, async (target) => {
    await target.migrate();
    if (!force && !(await isEmpty(target.read))) throw notEmpty();
  });
  await replaceContent(location, staged);
  return { description: location, replaced };
}

const notEmpty = () => new Problem('LIBRARY_NOT_EMPTY');

/** Refuses to go on over a library unless told to, and then backs it up. Ends on the newest schema. */
async function keepOccupant(target: Maintenance, { location, force, now }: Restoration) {
  if (await isForeignFile(target)) throw new Error(`${location} is another program's database.`);
  let kept: string | undefined;
  if (!(await isEmpty(target.read))) {
    if (!force) throw notEmpty();
    const folder = defaultFolder(location);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    kept = join(folder, `replaced-${timeInName(now)}.db`);
    await takeBackup(location, kept);
  }
  await target.migrate();
  return kept;
}

/** A file that is damaged, or from a newer Lendonce, cannot be backed up, but is still kept. */
async function setAside(file: string, now: Date): Promise<string> {
  const aside = `${file}.replaced-${timeInName(now)}`;
  for (const suffix of ['-wal', '-shm', '']) {
    if (existsSync(file + suffix)) await rename(file + suffix, aside + suffix);
  }
  return aside;
}
