import { type CallOptions, UnknownOutcomeError } from '@lendonce/client';
import { useState } from 'react';
import { api, noticeLostSession, queries } from './client.ts';

export type WriteRequest = [
  method: 'POST' | 'PUT' | 'PATCH' | 'DELETE',
  path: string,
  body?: unknown,
  options?: CallOptions,
];

/** Makes a creation answer with the whole resource, and not the id alone. */
export const WHOLE = { headers: { prefer: 'return=representation' } };

/** For sign-in and whatever hands out a secret, which the server does not replay. */
export const UNKEYED = { key: false } as const;

/** The write may have happened, and can be sent again under its key to find out. */
export const isUnsettled = (error: unknown): error is UnknownOutcomeError =>
  error instanceof UnknownOutcomeError && error.key !== undefined;

/** As JSON every file is `{}`, and one would be sent again in place of another. */
const tellFilesApart = (_name: string, value: unknown) =>
  value instanceof Blob ? [value.size, (value as File).name, (value as File).lastModified] : value;

/**
 * Sends requests. One that went unanswered and is then asked for again goes under its first key.
 * Any other in between ends that: replaying the first could not undo what the other did.
 */
export function createSender() {
  let unsettled: { name: string; error: UnknownOutcomeError } | undefined;
  return async <Result>(...request: WriteRequest) => {
    const [method, path, body, options] = request;
    const name = JSON.stringify(request, tellFilesApart);
    const earlier = unsettled?.name === name ? unsettled.error : undefined;
    unsettled = undefined;
    try {
      const answer = await (earlier?.retry() ?? api.request(method, path, { ...options, body }));
      return (answer as { data: Result }).data;
    } catch (error) {
      if (isUnsettled(error)) unsettled = { name, error };
      throw error;
    }
  };
}

interface Handlers<Result> {
  onDone?: ((result: Result) => unknown) | undefined;
  onError?: ((error: Error) => void) | undefined;
}

/**
 * Sends one write at a time, so that pressing a button until it works has one effect. Whatever is
 * on the screen is then read afresh.
 */
export function useWrite<Result>({ onDone, onError }: Handlers<Result> = {}) {
  const [state, setState] = useState<{ isBusy: boolean; error?: Error }>({ isBusy: false });
  const [memory] = useState(() => ({ isBusy: false, deliver: createSender() }));

  async function send(...request: WriteRequest) {
    if (memory.isBusy) return;
    memory.isBusy = true;
    setState((before) => ({ ...before, isBusy: true }));
    let error: Error | undefined;
    try {
      const result = await memory.deliver<Result>(...request);
      await onDone?.(result);
    } catch (failure) {
      error = failure as Error;
      noticeLostSession(error);
      onError?.(error);
    }
    // A button stays busy until the screen shows what it did. A refusal too may mean news.
    const refreshed = queries.invalidateQueries();
    if (!error) await refreshed;
    memory.isBusy = false;
    setState({ isBusy: false, error });
  }

  return { ...state, send };
}
