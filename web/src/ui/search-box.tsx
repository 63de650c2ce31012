import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useState } from 'react';

/** Short enough to feel immediate, long enough to skip the letters of a word typed fast. */
export const TYPING_PAUSE_MS = 120;

interface Props extends Omit<TextInputProps, 'value' | 'label'> {
  label: string;
  value: string;
  onSearch: (text: string) => void;
}

/** Searches as you type. */
export function SearchBox({ label, value, onSearch, ...look }: Props) {
  const [state, setState] = useState({ value, typed: value, sent: value });
  // A value that this box did not send, as after following a link, replaces what was typed.
  if (state.value !== value) {
    setState({ value, sent: value, typed: value === state.sent ? state.typed : value });
  }
  const search = useDebouncedCallback((sent: string) => {
    setState((before) => ({ ...before, sent }));
    onSearch(sent);
  }, TYPING_PAUSE_MS);

  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      autoComplete="off"
      maxLength={200}
      leftSection={<IconSearch size={18} aria-hidden />}
      {...look}
      value={state.typed}
      onChange={({ target: { value: typed } }) => {
        setState((before) => ({ ...before, typed }));
        search(typed.trim());
      }}
    />
  );
}
