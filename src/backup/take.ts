import { rename, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { redactSettings } from '../db/copy/redact.ts';
import { writeSnapshot } from '../db/copy/snapshot.ts';
import { verifyFile } from '../db/copy/sqlite-file.ts';
import { SECRET_FIELDS } from '../http/secrets.ts';
import { flush, whileFlushing } from './flush.ts';
import { withPartialFile } from './partial-file.ts';

/** A backup gets its name only once it is whole, verified and on the disk. Returns its size. */
export function takeBackup(location: string, file: string): Promise<number> {
  return withPartialFile(dirname(file), async (partial) => {
    await whileFlushing(partial, () => writeSnapshot(location, partial));
    await redactSettings(partial, SECRET_FIELDS);
    await verifyFile(partial);
    await flush(partial);
    await rename(partial, file);
    // Windows and some network drives cannot flush a folder.
    await flush(dirname(file), 'r').catch(() => {});
    return (await stat(file)).size;
  });
}
