import type { Refusal } from '../../shared/errors/refusal.ts';

/** An error as data. Cloning it for another thread would lose its code and its refusal. */
export interface Failure {
  message: string;
  stack?: string | undefined;
  code?: unknown;
  refusal?: Refusal | undefined;
  cause?: Failure | undefined;
}

export function toFailure(error: unknown): Failure {
  if (!(error instanceof Error)) return { message: String(error) };
  const { message, stack, code, refusal } = error as Failure;
  const cause = error instanceof AggregateError ? error.errors[0] : error.cause;
  return { message, stack, code, refusal, cause: cause ? toFailure(cause) : undefined };
}
