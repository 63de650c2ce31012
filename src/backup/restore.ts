import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { replaceLibrary } from '../db/copy/replace.ts';
import { stageBackup } from '../db/copy/staging.ts';
import { withMaintenance } from '../db/maintenance.ts';
import { resetAfterRestore } from './after-restore.ts';
import { countContents, isEmpty } from './contents.ts';
import { defaultFolder, timeInName } from './folder.ts';
import { withScratchFile } from './partial-file.ts';
import { takeBackup } from './take.ts';

interface Restoration {
  file: string;
  /** The library to restore into. */
  location: string;
  /** Replace a library that is there. */
  force: boolean;
  now: Date;
}

/** All or nothing, into either database. A server may be running on it. */
export function restoreBackup({ file, location, force, now }: Restoration) {
  const oldName = `replaced-${timeInName(now)}`;

  async function keepOld() {
    const folder = defaultFolder(location);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const kept = join(folder, `${oldName}.db`);
    await takeBackup(location, kept);
    return kept;
  }

  return withScratchFile(location, async (staged) => {
    await stageBackup(file, staged);
    const contents = await withMaintenance(staged, ({ read }) => countContents(read));
    const outcome = await replaceLibrary(location, staged, {
      force,
      isEmpty,
      keepOld,
      asideSuffix: `.${oldName}`,
      finish: (tx, facts) => resetAfterRestore(tx, { ...facts, now }),
    });
    return { contents, ...outcome };
  });
}
