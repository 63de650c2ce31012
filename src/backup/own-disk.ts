import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileOf } from '../db/location.ts';
import { defaultFolder } from './folder.ts';

const LOCAL_DATABASE =
  /^[^/]+\/\/([^/]*@)?(localhost|127\.[\d.]+|\[::1\]|%2f[^/]*)?(:\d+)?(\/|\?|$)/i;

/** That of the nearest folder that exists, where the path does not yet. */
async function deviceOf(path: string): Promise<number | undefined> {
  const found = await stat(path).catch(() => undefined);
  return found?.dev ?? (dirname(path) === path ? undefined : deviceOf(dirname(path)));
}

/** PostgreSQL does not tell where its files are, so this computer's own disk stands in for theirs. */
export async function isOnOwnDisk(location: string, folder: string) {
  const file = fileOf(location);
  const ownFolder = defaultFolder(location);
  if (!file && folder !== ownFolder && !LOCAL_DATABASE.test(location)) return false;
  return (await deviceOf(folder)) === (await deviceOf(file ?? ownFolder));
}
