import { readdir, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileOf } from '../db/location.ts';
import { DAY_MS } from '../time/days.ts';

/** Time to notice that the wrong backup was restored, however few daily ones are kept. */
export const REPLACED_KEPT_MS = 30 * DAY_MS;

async function listNamed(folder: string, prefix: string) {
  const found = [];
  for (const name of await readdir(folder).catch(() => [])) {
    if (!name.startsWith(prefix)) continue;
    const parts = /^(.{10}T\d\d)(\d\d)(\d\d\.\d{3}Z)(\.db)?$/.exec(name.slice(prefix.length));
    const file = join(folder, name);
    const stats = parts && (await stat(file).catch(() => undefined));
    if (!parts || !stats) continue;
    const takenAt = parts.slice(1, 4).join(':');
    found.push({ name, folder, file, kind: 'replaced' as const, takenAt, bytes: stats.size });
  }
  return found;
}

/** What restores have left: backups of the libraries that they replaced, and files set aside. */
export async function listReplaced(location: string, ownFolder: string) {
  const file = fileOf(location);
  const setAside = file ? await listNamed(dirname(file), `${basename(file)}.replaced-`) : [];
  return [...(await listNamed(ownFolder, 'replaced-')), ...setAside];
}

export async function removeOldReplaced(location: string, ownFolder: string, now: Date) {
  for (const { file, takenAt } of await listReplaced(location, ownFolder)) {
    if (now.getTime() - Date.parse(takenAt) < REPLACED_KEPT_MS) continue;
    for (const suffix of ['-wal', '-shm', '']) await rm(file + suffix, { force: true });
  }
}
