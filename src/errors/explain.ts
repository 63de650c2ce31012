import { storageAdvice } from './storage.ts';

/** An error's message, then those of its causes. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause = error instanceof AggregateError ? error.errors[0] : error.cause;
  return [error.message, cause && explain(cause)].filter(Boolean).join(' ');
}

/** Says what could not be done and, where the storage is at fault, what to do about it. */
export function failure(what: string, cause: unknown): Error {
  const advice = storageAdvice(cause);
  return advice ? new Error(`${what} ${advice}`) : new Error(what, { cause });
}
