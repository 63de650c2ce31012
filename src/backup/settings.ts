import { randomUUID } from 'node:crypto';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { BackupSettings } from '../../shared/api/backups.ts';
import { invalidField } from '../../shared/errors/refusal.ts';
import type { Db } from '../db/db.ts';
import { invalid, Problem } from '../errors/problem.ts';
import { storageFault } from '../errors/storage.ts';
import { settingsSection } from '../settings/section.ts';

export const backupSettings = settingsSection('backups', BackupSettings);

export async function saveBackupSettings(tx: Db, fields: BackupSettings) {
  const before = await backupSettings.read(tx);
  // Windows puts quotes around a path that it copies.
  const folder = fields.folder?.trim().replace(/^"(.*)"$/, '$1') || null;
  if (folder && folder !== before.folder) await prepareFolder(folder);
  return backupSettings.save(tx, { ...fields, folder });
}

/** Tried now, so that a mistake is not first seen on the day that a backup is needed. */
async function prepareFolder(folder: string) {
  if (!isAbsolute(folder)) throw invalid('folder', 'fullPath');
  const probe = join(folder, `.lendonce-${randomUUID()}`);
  try {
    // Only the last part is made: a missing parent is a typo, or a drive that is not plugged in.
    await mkdir(folder, { mode: 0o700 }).catch((error) => {
      if (error.code !== 'EEXIST' && error.code !== 'EPERM') throw error;
    });
    await writeFile(probe, 'probe');
    await rm(probe);
  } catch (error) {
    const storage = storageFault(error);
    const rule = storage ? 'folderUnwritable' : 'noSuchFolder';
    throw new Problem({ ...invalidField('folder', rule), storage });
  }
}
