import { hash } from 'node:crypto';
import { mkdir, readdir, rm, stat, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { BACKUP_KINDS } from '../../shared/api/backups.ts';
import type { Library } from '../db/database.ts';
import { fileOf } from '../db/location.ts';
import { hasTable } from '../db/migrate.ts';
import { sizeOf } from '../db/size.ts';
import { problem } from '../errors/problem.ts';
import { runInWorker } from '../jobs/worker.ts';
import { isTimeUnconfirmed } from '../settings/clock.ts';
import { isFuture } from '../time/future.ts';
import { listReplaced, removeOldReplaced } from './replaced.ts';
import { backupSettings } from './settings.ts';
import type { takeBackup } from './take.ts';

export type BackupKind = (typeof BACKUP_KINDS)[number];

/** Counted apart from the daily ones, so that pressing a button cannot push those out. */
const OTHERS_KEPT = 5;
/** A backup must never be what fills the disk and stops the desk. */
const SPARE_BYTES = 100 * 2 ** 20;

export function defaultFolder(location: string) {
  const file = fileOf(location);
  return join(file ? dirname(file) : envPaths('lendonce', { suffix: '' }).data, 'backups');
}

/** Without the colons, which Windows does not allow. */
export const timeInName = (time: Date) => time.toISOString().replaceAll(':', '');

export type BackupFolders = Awaited<ReturnType<typeof openBackupFolders>>;

/** The backups that a library keeps of itself, as far as this computer can see them. */
export async function openBackupFolders(library: Library) {
  const { folder: chosen, keep } = await backupSettings.read(library.read);
  const prefix = `lendonce-${await tagOf(library)}-`;
  const ownFolder = defaultFolder(library.location);
  const paths = [...new Set([chosen ?? ownFolder, ownFolder])];

  async function put(folder: string, kind: BackupKind, now: Date, stop?: AbortSignal) {
    // A chosen folder that is gone is a drive that is away: making it would hide that.
    if (folder === ownFolder) await mkdir(folder, { recursive: true, mode: 0o700 });
    const file = join(folder, `${prefix}${timeInName(now)}-${kind}.db`);
    await backUpTo(file, library, stop);
    if (await isTimeUnconfirmed(library.read)) return file;
    const all = futureLast(await listIn(folder, prefix), now);
    const others = all.filter((b) => b.kind === kind && b.file !== file);
    for (const old of others.slice((kind === 'daily' ? keep : OTHERS_KEPT) - 1)) await rm(old.file);
    return file;
  }

  const list = async () =>
    (await Promise.all(paths.map((folder) => listIn(folder, prefix)))).flat().sort(newestFirst);

  /**
   * Removes what no new backup in the same folder would: daily ones in a folder that is no longer
   * written to, or that other servers have outdated at the times `elsewhere`, and what restores left.
   */
  async function removeOutdated(elsewhere: string[], now: Date) {
    const dailies = (await list()).filter(({ kind }) => kind === 'daily');
    const times = new Set([...dailies.map(({ takenAt }) => takenAt), ...elsewhere]);
    const oldestKept = [...times]
      .filter((time) => time <= now.toISOString())
      .sort()
      .at(-keep);
    if (oldestKept) {
      for (const old of dailies.filter(({ takenAt }) => takenAt < oldestKept)) {
        await rm(old.file, { force: true });
      }
    }
    if (dailies.length > 0) await removeOldReplaced(library.location, ownFolder, now);
  }

  return {
    /** The chosen folder first; then the library's own, for when that one is away. */
    paths,
    ownFolder,
    keep,
    put,
    list,
    listReplaced: () => listReplaced(library.location, ownFolder),
    removeOutdated,
  };
}

/**
 * Tells libraries apart in one folder, so that a trial copy, or a new library started where an old
 * one was lost, never rotates the other's backups away.
 */
async function tagOf({ read, description }: Library): Promise<string> {
  const oldest = read.selectFrom('members').select('created_at').orderBy('id').limit(1);
  const founded = (await hasTable(read, 'members')) && (await oldest.executeTakeFirst());
  return hash('sha256', JSON.stringify([description, founded])).slice(0, 8);
}

export const newestFirst = (a: { takenAt: string }, b: { takenAt: string }) =>
  b.takenAt.localeCompare(a.takenAt);

/** A backup that a wrong clock dated in the future is not the newest, and is the first to go. */
export const futureLast = <Backup extends { takenAt: string }>(backups: Backup[], now: Date) => [
  ...backups.filter(({ takenAt }) => !isFuture(takenAt, now)),
  ...backups.filter(({ takenAt }) => isFuture(takenAt, now)),
];

async function listIn(folder: string, prefix: string) {
  const backups = [];
  for (const name of await readdir(folder).catch(() => [])) {
    if (!name.startsWith(prefix)) continue;
    const parts = /^(.{10}T\d\d)(\d\d)(\d\d\.\d{3}Z)-(\w+)\.db$/.exec(name.slice(prefix.length));
    const kind = BACKUP_KINDS.find((known) => known === parts?.[4]);
    const file = join(folder, name);
    const found = await stat(file).catch(() => undefined);
    if (!parts || !kind || !found) continue;
    const takenAt = parts.slice(1, 4).join(':');
    backups.push({ name, folder, file, kind, takenAt, bytes: found.size });
  }
  return backups.sort(newestFirst);
}

/** Takes a backup in a process of its own, where the disk has room for it. */
export async function backUpTo(file: string, library: Library, stop?: AbortSignal) {
  const { bavail, bsize } = await statfs(dirname(file));
  const needed = SPARE_BYTES + (await sizeOf(library));
  if (bavail * bsize < needed) {
    throw problem('BACKUP_FAILED', 'noRoom', { megabytes: Math.ceil(needed / 2 ** 20) });
  }
  const options = { inOwnProcess: true, stop };
  await runInWorker<typeof takeBackup>('backup', [library.locationToOpen(), file], options);
}
