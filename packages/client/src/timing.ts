const LONGEST_BACKOFF_MS = 30_000;
/** `setTimeout` fires at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Doubles with each failure. The random half keeps callers that failed together apart. */
export const backoff = (firstMs: number, failures: number): number =>
  (Math.min(firstMs * 2 ** failures, LONGEST_BACKOFF_MS) * (1 + Math.random())) / 2;

/** `Retry-After` is seconds or a date. 0 where there is none. */
export function retryAfterMs(headers?: Headers): number {
  const value = headers?.get('retry-after') ?? '';
  return Math.max(Number(value) * 1000 || Date.parse(value) - Date.now() || 0, 0);
}

/** Calls that share a signal share one listener, since Node takes eleven for a leak. */
const stopsOf = new WeakMap<AbortSignal, Set<() => void>>();

function stopAll(this: AbortSignal) {
  for (const stop of stopsOf.get(this) ?? []) stop();
}

/** Gives up on `work`, and tells it so, after `ms` or when `signal` aborts. */
export function within<T>(
  ms: number,
  signal: AbortSignal | undefined,
  work?: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  let stop: () => void;
  const stops = (signal && stopsOf.get(signal)) ?? new Set();
  return new Promise<T>((resolve, reject) => {
    const controller = new AbortController();
    stop = () => {
      controller.abort(signal?.reason ?? new DOMException('Timed out', 'TimeoutError'));
      reject(controller.signal.reason);
    };
    signal?.throwIfAborted();
    if (signal) stopsOf.set(signal, stops.add(stop));
    signal?.addEventListener('abort', stopAll);
    timer = setTimeout(stop, Math.min(ms, LONGEST_TIMER_MS));
    work?.(controller.signal).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    stops.delete(stop);
    if (!stops.size) signal?.removeEventListener('abort', stopAll);
  });
}

/** Ends early when `signal` aborts. */
export const pause = (ms: number, signal?: AbortSignal): Promise<unknown> =>
  within(ms, signal).catch(() => {});
