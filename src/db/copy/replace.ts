import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { Problem, problem } from '../../errors/problem.ts';
import { storageFault } from '../../errors/storage.ts';
import type { Db } from '../db.ts';
import { assertUtf8 } from '../encoding.ts';
import { fileOf, filesOf } from '../location.ts';
import { isForeignFile, type Maintenance, withMaintenance } from '../maintenance.ts';
import { NewerSchemaError } from '../migrate.ts';
import { readMark } from './mark.ts';
import { highestId } from './sequences.ts';
import { replaceContent, withFile } from './sqlite-file.ts';
import { copyToPostgres } from './to-postgres.ts';

interface Replacement {
  /** Without it, only an empty library is replaced. */
  force: boolean;
  isEmpty(db: Db): Promise<boolean>;
  /** Backs up the library that is there, and says where to. */
  keepOld(): Promise<string>;
  /** Goes after the name of a file that cannot be backed up, and is renamed instead. */
  asideSuffix: string;
  /** Runs on the new rows before anyone can see them. */
  finish(tx: Db, facts: { usedId: number; needsSearchIndex: boolean }): Promise<void>;
}

/** Puts a staged backup in a library's place, all or nothing. `replaced` is where the old one went. */
export function replaceLibrary(location: string, staged: string, how: Replacement) {
  const file = fileOf(location);
  return file ? intoSqlite(file, staged, how) : intoPostgres(location, staged, how);
}

async function intoPostgres(url: string, staged: string, how: Replacement) {
  const usedId = await withMaintenance(staged, ({ read }) => highestId(read));
  return withMaintenance(url, async (target) => {
    const replaced = await makeWay(target, how);
    await target.transaction(async (tx) => {
      await tx.query({ sql: 'lock table migrations, members, titles' });
      await assertMayReplace(tx, how);
      await withFile(staged, (connection) => copyToPostgres(connection, tx));
      await how.finish(tx, { usedId, needsSearchIndex: true });
    });
    return { description: target.description, replaced };
  });
}

async function intoSqlite(file: string, staged: string, how: Replacement) {
  const { replaced, usedId } = await withMaintenance(file, async (target) => ({
    replaced: await makeWay(target, how),
    usedId: await highestId(target.read),
  })).catch(async (error) => ({ replaced: await setAside(file, how, error), usedId: 0 }));
  await withMaintenance(staged, async (copy) => {
    const needsSearchIndex = (await readMark(copy.read)) === 'backup without search index';
    await copy.transaction((tx) => how.finish(tx, { usedId, needsSearchIndex }));
  });
  await withMaintenance(file, async (target) => {
    await target.migrate();
    await assertMayReplace(target.read, how);
  });
  await replaceContent(file, staged);
  return { description: file, replaced };
}

async function assertMayReplace(db: Db, { force, isEmpty }: Replacement) {
  if (!force && !(await isEmpty(db))) throw new Problem('LIBRARY_NOT_EMPTY');
}

/** Keeps whatever library is there, and ends on the newest schema. */
async function makeWay(target: Maintenance, how: Replacement) {
  await assertUtf8(target.read, target.description);
  if (await isForeignFile(target)) {
    throw new Error(`${target.description} is another program's database.`);
  }
  await assertMayReplace(target.read, how);
  const kept = how.force && !(await how.isEmpty(target.read)) ? await how.keepOld() : undefined;
  await target.migrate();
  return kept;
}

/** A file that is damaged, or from a newer Lendonce, cannot be backed up, but is still kept. */
async function setAside(file: string, { force, asideSuffix }: Replacement, error: unknown) {
  const isNewer = error instanceof NewerSchemaError;
  if (!isNewer && storageFault(error) !== 'damaged') throw error;
  if (!force) {
    throw isNewer ? new Problem('LIBRARY_NOT_EMPTY') : problem('LIBRARY_NOT_EMPTY', 'unreadable');
  }
  const aside = file + asideSuffix;
  for (const part of filesOf(file).filter((one) => existsSync(one))) {
    await rename(part, aside + part.slice(file.length));
  }
  return aside;
}
