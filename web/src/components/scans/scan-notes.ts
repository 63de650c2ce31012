import { createStore } from '../../api/store.ts';

/**
 * Values that the browser keeps about scans, by the scan's key. Each is an item of its own, so
 * that two tabs never write over each other's.
 */
export function scanNotes<Value>(name: string) {
  const prefix = `lendonce-desk-${name} `;
  const get = (key: string): Value | null =>
    JSON.parse(localStorage.getItem(prefix + key) ?? 'null');
  const readAll = () =>
    Object.keys(localStorage)
      .filter((item) => item.startsWith(prefix))
      .flatMap((item): Value[] => {
        const value = get(item.slice(prefix.length));
        return value === null ? [] : [value];
      });
  const all = createStore(readAll());
  addEventListener('storage', ({ key }) => key?.startsWith(prefix) && all.set(readAll()));
  return {
    get,
    getAll: all.get,
    useAll: all.useValue,
    usePart: all.usePart,
    set(key: string, value: Value) {
      localStorage.setItem(prefix + key, JSON.stringify(value));
      all.set(readAll());
    },
    remove(key: string) {
      if (get(key) === null) return;
      localStorage.removeItem(prefix + key);
      all.set(readAll());
    },
  };
}
