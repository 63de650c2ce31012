import { BusyError } from '@lendonce/idempotency';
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

function* causesOf(error: unknown): Generator<Error & { code?: unknown }> {
  for (let cause = error; cause instanceof Error; cause = cause.cause) yield cause;
}

/** What is wrong with the storage behind an error, in words that name no path or table. */
export function storageTrouble(error: unknown) {
  for (const { code } of causesOf(error)) {
    const kinds = Object.keys(CAUSES) as StorageFault[];
    const kind = kinds.find((one) => CAUSES[one].test(String(code)));
    if (kind) return { kind, advice: english().t(kind, { ns: 'storage' }) };
  }
  return undefined;
}

/** An error's message, then those of its causes. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause = error instanceof AggregateError ? error.errors[0] : error.cause;
  return [error.message, cause && explain(cause)].filter(Boolean).join(' ');
}

/** Says what could not be done and, where the storage is at fault, what to do about it. */
export function failure(what: string, cause: unknown): Error {
  const trouble = storageTrouble(cause);
  return trouble ? new Error(`${what} ${trouble.advice}`) : new Error(what, { cause });
}

/** A database server that is down, starting or out of reach, which waiting may cure. */
export function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof BusyError) || error.reason === 'lock') return false;
  const { code, severity } = (error.cause ?? {}) as { code?: string; severity?: string };
  // With a severity, PostgreSQL itself spoke: of a wrong password or name, unless it is not ready.
  return severity ? /^(08|53300|57)/.test(String(code)) : !String(code).startsWith('SQLITE_');
}
