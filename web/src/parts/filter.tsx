import { NativeSelect } from '@mantine/core';
import { useSearch } from 'wouter/use-browser-location';
import type { Choice } from './choices.ts';
import { useAddressValue } from './search-box.tsx';

interface Props {
  /** Its name in the address. */
  name: string;
  label: string;
  anyLabel: string;
  options: Choice[];
}

/** Narrows a list. It is left out where there is nothing to choose between. */
export function Filter({ name, label, anyLabel, options }: Props) {
  const [value, setValue] = useAddressValue(name);
  if (options.length < 2 && !value) return null;
  return (
    <NativeSelect
      aria-label={label}
      maw={170}
      data={[{ value: '', label: anyLabel }, ...options]}
      value={value}
      onChange={({ target }) => setValue(target.value)}
    />
  );
}

/** The address's values under these names, as a list's query. */
export function useFilters<Name extends string>(...names: Name[]) {
  const params = new URLSearchParams(useSearch());
  const values = names.map((name) => [name, params.get(name) || null]);
  return Object.fromEntries(values) as Record<Name, string | null>;
}
