import { Group, TextInput } from '@mantine/core';
import { useEffect, useState } from 'react';
import { useAddressValue } from './address.ts';

export function DayFilter({ name, label }: { name: string; label: string }) {
  const [value, setValue] = useAddressValue(name);
  // A day that is half typed stays in the field, and out of the address.
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  return (
    <Group component="label" gap={6} fz="sm" wrap="nowrap">
      {label}
      <TextInput
        type="date"
        value={typed}
        min="1900-01-01"
        max="2199-12-31"
        onChange={({ target }) => {
          setTyped(target.value);
          if (target.validity.valid) setValue(target.value);
        }}
      />
    </Group>
  );
}
