import { UnknownOutcomeError } from '@lendonce/client';
import { useState } from 'react';
import type { Call } from './calls.ts';
import { answerTo, noticeLostSession, queries } from './client.ts';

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
  return async <Result>(call: Call<Result>) => {
    const name = JSON.stringify(call, tellFilesApart);
    const earlier = unsettled?.name === name ? unsettled.error : undefined;
    unsettled = undefined;
    try {
      const answer = await (earlier?.retry() ?? answerTo(call));
      return (answer as { data: Result }).data;
    } catch (error) {
      if (isUnsettled(error)) unsettled = { name, error };
      throw error;
    }
  };
}

/**
 * Sends one write at a time, so that pressing a button until it works has one effect. Whatever is
 * on the screen is then read afresh.
 */
export function useWrite(onError?: (error: Error) => void) {
  const [state, setState] = useState<{ isBusy: boolean; error?: Error }>({ isBusy: false });
  const [memory] = useState(() => ({ isBusy: false, deliver: createSender() }));

  async function send<Result>(call: Call<Result>, onDone?: (result: Result) => unknown) {
    if (memory.isBusy) return;
    memory.isBusy = true;
    setState((before) => ({ ...before, isBusy: true }));
    let error: Error | undefined;
    try {
      const result = await memory.deliver(call);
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
