import { BusyError, type BusyReason, IdempotencyError } from '../errors.ts';

const REASONS: [RegExp, BusyReason][] = [
  // lock_not_available, deadlock_detected
  [/^(55P03|40P01|SQLITE_(BUSY|LOCKED))/, 'lock'],
  [/^40001/, 'serialization'],
  // Connection, resource, shutdown and I/O failures, a statement's time limit, a read-only server.
  [/^(08|53|57|58|25006|25P03)/, 'database'],
  [/^SQLITE_(FULL|IOERR|READONLY|CANTOPEN|CORRUPT|NOTADB|NOMEM|PROTOCOL)/, 'database'],
];
const MAX_WRAPPERS = 5;

interface Wrapped {
  code?: unknown;
  severity?: unknown;
  cause?: Wrapped;
  /** Prisma's spellings of `code` and `cause`. */
  originalCode?: string;
  meta?: { driverAdapterError?: Wrapped };
}

/** The SQLSTATE or SQLite result code, if the database itself spoke, under any library's wrappers. */
function databaseCode(error: unknown): string | undefined {
  let layer = error instanceof IdempotencyError ? undefined : (error as Wrapped | undefined);
  for (let depth = 0; layer && depth < MAX_WRAPPERS; depth++) {
    const { code, severity, originalCode } = layer;
    if (originalCode) return originalCode;
    if (typeof code === 'string' && (severity || code.startsWith('SQLITE_'))) return code;
    layer = layer.meta?.driverAdapterError ?? layer.cause;
  }
  return undefined;
}

function reasonFor(error: unknown): BusyReason | undefined {
  const code = databaseCode(error);
  return code ? REASONS.find(([codes]) => codes.test(code))?.[1] : undefined;
}

/** A failure that may pass becomes a `BusyError`. A broken constraint, or any other error, stays. */
export function translate(cause: unknown): unknown {
  const reason = reasonFor(cause);
  return reason ? new BusyError(reason, { cause }) : cause;
}

/** Where no handler is involved, an error that is not the database's means that it is out of reach. */
export const ownFailure = (cause: unknown) =>
  databaseCode(cause) ? translate(cause) : new BusyError('database', { cause });

/** Unless the database said no, a failed commit may have taken effect. */
export function commitFailure(cause: unknown): unknown {
  const isRefused = databaseCode(cause) && reasonFor(cause) !== 'database';
  return isRefused ? translate(cause) : new BusyError('commit', { cause });
}
