import { useSyncExternalStore } from 'react';

/** A value that outlives the page that shows it. */
export function createStore<T>(value: T) {
  const listeners = new Set<() => void>();
  const get = () => value;
  function subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }
  return {
    get,
    set(next: T) {
      value = next;
      for (const listener of listeners) listener();
    },
    useValue: () => useSyncExternalStore(subscribe, get),
    /** Renders again only when this part changes. */
    usePart: <Part>(pick: (value: T) => Part) => useSyncExternalStore(subscribe, () => pick(value)),
  };
}
