import type { StorageFault } from '../../shared/errors/refusal.ts';
import { english } from '../i18n/translator.ts';

const CAUSES: Record<StorageFault, RegExp> = {
  full: /^(SQLITE_FULL|ENOSPC|EDQUOT|53100)$/,
  // A quota or a limit on file size reaches SQLite as a plain failure to write.
  failing: /^(SQLITE_IOERR|EIO|EFBIG|58030)/,
  moved: /^SQLITE_READONLY_DBMOVED$/,
  readOnly: /^(SQLITE_READONLY|SQLITE_CANTOPEN|EROFS|EACCES|EPERM|25006)/,
  damaged: /^(SQLITE_CORRUPT|SQLITE_NOTADB|XX00[12])/,
};

const FAULTS = Object.keys(CAUSES) as StorageFault[];

/** What is wrong with the storage, where that is behind an error. */
export function storageFault(error: unknown): StorageFault | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = String(Reflect.get(error, 'code'));
  return FAULTS.find((fault) => CAUSES[fault].test(code)) ?? storageFault(error.cause);
}

/** What to do about it, in words that name no path or table. */
export function storageAdvice(error: unknown): string | undefined {
  const fault = storageFault(error);
  return fault && english().t(fault, { ns: 'storage' });
}
