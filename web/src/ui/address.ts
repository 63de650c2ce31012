import { navigate, useSearch } from 'wouter/use-browser-location';
import type { Unchecked } from '../api/route-types.ts';

/** A value kept in the address, so that Back and a shared link bring it along. */
export function useAddressValue(name: string, fallback = '') {
  // The router's own hook decodes twice, which garbles a value that holds a percent sign.
  const params = new URLSearchParams(useSearch());
  function set(value: string) {
    const changed = new URLSearchParams(location.search);
    if (value === fallback) changed.delete(name);
    else changed.set(name, value);
    navigate(`${location.pathname}${String(changed) ? '?' : ''}${changed}`, { replace: true });
  }
  return [params.get(name) ?? fallback, set] as const;
}

/** One of these values. The first stands for any other, and needs no place in the address. */
export function useAddressChoice<Value extends string>(name: string, values: readonly Value[]) {
  const [first] = values as [Value];
  const [asked, set] = useAddressValue(name, first);
  return [values.find((value) => value === asked) ?? first, set] as const;
}

/** The address's values under these names, as a list's query. */
export function useFilters<Name extends string>(...names: Name[]) {
  const params = new URLSearchParams(useSearch());
  const values = names.map((name) => [name, params.get(name) || null]);
  return Object.fromEntries(values) as Record<Name, Unchecked | null>;
}
