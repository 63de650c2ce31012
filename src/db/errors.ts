import { busyReason } from '../errors/busy.ts';

const UNIQUE_VIOLATIONS = ['23505', 'SQLITE_CONSTRAINT_UNIQUE'];

/** SQLite does not name the index, so ask this of a statement that can break only one. */
export const isUniqueViolation = (error: unknown) =>
  error instanceof Error && 'code' in error && UNIQUE_VIOLATIONS.includes(String(error.code));

/** A database server that is down, starting or out of reach, which waiting may cure. */
export function isDatabaseAway(error: unknown): boolean {
  if ((busyReason(error) ?? 'lock') === 'lock') return false;
  const { code, severity } = ((error as Error).cause ?? {}) as { code?: string; severity?: string };
  // With a severity, PostgreSQL itself spoke: of a wrong password or name, unless it is not ready.
  return severity ? /^(08|53300|57)/.test(String(code)) : !String(code).startsWith('SQLITE_');
}
