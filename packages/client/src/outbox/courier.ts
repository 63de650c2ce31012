import type { Committed } from '../outcomes.ts';
import type { Board } from './board.ts';
import { type StoredEntry, shown } from './entry.ts';
import { afterFailure, type Failure } from './failure.ts';
import type { OutboxOptions } from './options.ts';
import type { Change, OutboxStore } from './store.ts';

const DEFAULT_MAX_FAULTS = 10;

const isFailure = (error: unknown): error is Failure => 'outcome' in Object(error);

/** Makes one try of one entry, and records what came of it. Gives it back if it is still pending. */
export function courier(
  { api, user, headers, onSent, maxFaults = DEFAULT_MAX_FAULTS }: OutboxOptions,
  store: OutboxStore,
  board: Board,
  signal: AbortSignal,
) {
  let hasAskedRetention = false;
  let recordingTry: Promise<StoredEntry | undefined> | undefined;

  async function deliver(entry: StoredEntry): Promise<StoredEntry | undefined> {
    let outcome: Committed;
    try {
      await learnRetention(entry);
      outcome = await send(entry);
    } catch (error) {
      // A try is given up at once, but the store must be left alone before `close()` resolves.
      await recordingTry?.catch(() => {});
      if (signal.aborted) return entry;
      if (!isFailure(error)) throw error;
      const after = await record(entry, (now) => afterFailure(now, error, maxFaults));
      return after?.state === 'pending' ? after : undefined;
    }
    const { status, headers, data, replayed } = outcome;
    const result = { status, headers: Object.fromEntries(headers), data, replayed };
    const { triedAt } = board.get(entry.id) ?? entry;
    const sent = { ...shown(entry), state: 'sent', triedAt, error: undefined, result } as const;
    await onSent?.(sent);
    await store.update(entry.id, () => undefined);
    board.post(entry.id, sent);
    return undefined;
  }

  function send(entry: StoredEntry): Promise<Committed> {
    const { method, path, body, key, triedAt = null, retentionSeconds } = entry;
    return api.request(method, path, {
      body,
      key,
      user,
      triedAt,
      retentionSeconds,
      retries: 0,
      signal,
      headers: async () => {
        const perTry = new Headers(typeof headers === 'function' ? await headers() : headers);
        return { ...entry.headers, ...Object.fromEntries(perTry) };
      },
      beforeTry: async () => {
        signal.throwIfAborted();
        recordingTry = record(entry, (now) => ({
          ...now,
          tries: now.tries + 1,
          triedAt: now.triedAt ?? Date.now(),
          retentionSeconds: now.retentionSeconds ?? api.retentionSeconds,
        }));
        const after = await recordingTry;
        if (after?.state !== 'pending' || after.key !== key) throw new Error('It left the queue');
      },
    });
  }

  /** After a restart, no answer may yet have said how long the server keeps keys. Any will do. */
  async function learnRetention({ triedAt, path }: StoredEntry) {
    if (!triedAt || api.retentionSeconds || hasAskedRetention) return;
    await api.request('HEAD', path, { retries: 0, signal }).catch((error) => {
      const isAnswer = error.status && (error.status < 502 || api.retentionSeconds);
      if (!isAnswer) throw error;
    });
    hasAskedRetention = true;
  }

  /** Changes the entry, unless another tab has moved it on since this try began. */
  async function record({ id, key }: StoredEntry, change: Change) {
    const after = await store.update(id, (now) =>
      now.key === key && now.state === 'pending' ? change(now) : now,
    );
    if (after) board.post(id, shown(after));
    return after;
  }

  return deliver;
}
