import { type Refusal, refusal } from '../../shared/errors/refusal.ts';
import { explain } from '../errors/explain.ts';
import { Problem } from '../errors/problem.ts';
import { storageFault } from '../errors/storage.ts';

/** Any error as a refusal. Only one that nobody foresaw is quoted in the system's own words. */
export function asRefusal(code: 'BACKUP_FAILED' | 'RESTORE_FAILED', error: unknown): Refusal {
  if (error instanceof Problem) return error.refusal;
  const storage = storageFault(error);
  return storage ? { code, storage } : refusal(code, 'cause', { cause: explain(error) });
}

/** Why no backup could be written to a folder. */
export function folderRefusal(folder: string, error: unknown): Refusal {
  const { code, reason, params, storage } = asRefusal('BACKUP_FAILED', error);
  if (reason === 'noRoom') return { code, reason: 'folderFull', params: { ...params, folder } };
  const isMissing = /^(ENOENT|ENOTDIR)$/.test(String((error as NodeJS.ErrnoException).code));
  if (isMissing) return refusal('BACKUP_FAILED', 'folderMissing', { folder });
  if (storage) return { ...refusal('BACKUP_FAILED', 'folder', { folder }), storage };
  return refusal('BACKUP_FAILED', 'folderCause', { folder, cause: explain(error) });
}
