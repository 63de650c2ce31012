import { useEffect, useState } from 'react';
import { put } from '../../api/calls.ts';
import { useWrite } from '../../api/writes.ts';
import type { Job, Options } from './job.ts';

/**
 * An import's options as the person wants them. The controls never wait for the server: whatever
 * changed while one request was under way goes in the next.
 */
export function useOptions(job: Job) {
  const [options, setOptions] = useState(job.options);
  const [sent, setSent] = useState(options);
  const { send, isBusy, error } = useWrite();
  useEffect(() => {
    if (options === sent || isBusy) return;
    setSent(options);
    void send(put(`/imports/${job.id}/options`, options));
  });
  return {
    options,
    change: (changes: Options) => setOptions({ ...options, ...changes }),
    isSaving: options !== sent || isBusy,
    error,
  };
}

export type Choosing = Pick<ReturnType<typeof useOptions>, 'options' | 'change'>;
