import { NativeSelect } from '@mantine/core';
import { useAddressChoice, useAddressValue } from './address.ts';
import { type Choice, choicesOf } from './choices.ts';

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

/** One of a few choices, kept in the address. The first is the default. */
export function useChoice<Value extends string>(
  name: string,
  label: string,
  names: Record<Value, string>,
) {
  const [value, set] = useAddressChoice(name, Object.keys(names) as Value[]);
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
