import { ApiHandler, type CallOptions, RefusedError, UnknownOutcomeError } from '@lendonce/client';
import { QueryCache, QueryClient } from '@tanstack/react-query';
import type { ErrorCode } from '../../../shared/errors/codes.ts';
import type { Call } from './calls.ts';

/** The only way to the server. */
export const api = new ApiHandler({ idempotent: true });

export const answerTo = <Result>({ method, path, ...call }: Call<Result>, options?: CallOptions) =>
  api.request<Result>(method, path, { ...call, ...options });

export const dataOf = async <Result>(call: Call<Result>, options?: CallOptions) =>
  (await answerTo(call, options)).data;

export const SESSION_KEY = ['session'];

export const queries = new QueryClient({
  queryCache: new QueryCache({ onError: noticeLostSession }),
  // The client does the retrying, and a school's server is reachable when the internet is not.
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

export const isRefusal = (error: unknown, ...codes: ErrorCode[]): error is RefusedError =>
  error instanceof RefusedError && (codes.length === 0 || codes.includes(error.code as ErrorCode));

/** Asks again who is signed in, where a failure suggests that this has changed. */
export function noticeLostSession(error: unknown) {
  const hasChanged = error instanceof UnknownOutcomeError && error.reason === 'user-changed';
  if (hasChanged || isRefusal(error, 'UNAUTHENTICATED')) {
    void queries.invalidateQueries({ queryKey: SESSION_KEY });
  }
}
