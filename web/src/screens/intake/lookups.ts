import { post } from '../../api/calls.ts';
import { dataOf, queries } from '../../api/client.ts';
import { createStore } from '../../api/store.ts';

/** By entry: a look-up that is under way, or why the last one failed. */
export const lookups = createStore<Record<number, 'busy' | Error | undefined>>({});

let lastLookup = Promise.resolve();

const rereadList = () => queries.invalidateQueries({ queryKey: ['read', '/intake'] });

/** One at a time, so that slow answers never use up the connections that scans need. */
export function lookUp(entryId: number) {
  const note = (state?: 'busy' | Error) => lookups.set({ ...lookups.get(), [entryId]: state });
  note('busy');
  lastLookup = lastLookup
    .then(() =>
      dataOf(post(`/intake/${entryId}/lookup`, undefined, { timeoutMs: 60_000, retries: 0 })),
    )
    .then(rereadList)
    .then(() => note(), note);
}
