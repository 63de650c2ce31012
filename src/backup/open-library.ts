import { type Database, openDatabase } from '../db/database.ts';
import { fileOf } from '../db/location.ts';
import { failure } from '../errors/explain.ts';
import { storageFault } from '../errors/storage.ts';

/** Opens a library. One that is a file is backed up before its schema is changed, or is not changed. */
export function openLibrary(location: string): Promise<Database> {
  if (!fileOf(location)) return openDatabase(location);
  return openDatabase(location, backUpBeforeUpgrade).catch((error) => {
    throw storageFault(error) ? failure(`Cannot open ${location}.`, error) : error;
  });
}

async function backUpBeforeUpgrade(old: Pick<Database, 'read' | 'location' | 'description'>) {
  const [{ openBackupFolders }, { inBackground }] = await Promise.all([
    import('./folder.ts'),
    import('./in-background.ts'),
  ]);
  const folders = await openBackupFolders(old);
  const write = (file: string) => inBackground('take', [old.location, file]);
  let reason: unknown;
  for (const folder of folders.paths) {
    try {
      await folders.put(folder, 'upgrade', new Date(), write);
      return;
    } catch (error) {
      reason = error;
    }
  }
  throw failure('The library was not upgraded, because it could not be backed up first.', reason);
}
