import { NativeSelect } from '@mantine/core';
import { choicesOf } from './choices.ts';
import { useAddressValue } from './search-box.tsx';

/** One of a few choices, kept in the address. The first is the default. */
export function useChoice<Value extends string>(
  name: string,
  label: string,
  names: Record<Value, string>,
) {
  const values = Object.keys(names) as [Value, ...Value[]];
  const [asked, set] = useAddressValue(name, values[0]);
  const value = values.find((known) => known === asked) ?? values[0];
  const select = (
    <NativeSelect
      aria-label={label}
      data={choicesOf(names)}
      value={value}
      onChange={({ target }) => set(target.value)}
    />
  );
  return [value, select] as const;
}
