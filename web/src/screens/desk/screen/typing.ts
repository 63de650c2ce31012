import { useDebouncedCallback } from '@mantine/hooks';
import { type InputEvent, type KeyboardEvent, useRef, useState } from 'react';
import { codeInScan } from '../../../ui/scanner/label-address.ts';
import { inTurn } from '../../../ui/scanner/turns.ts';
import { looksLikeWords } from '../../../ui/scanner/typed-code.ts';
import { TYPING_PAUSE_MS } from '../../../ui/search-box.tsx';
import { finishTurn, scan } from '../station/scanning.ts';
import { change, station } from '../station/station.ts';
import { MATCH_LIST_ID } from './finder.tsx';
import { type Match, type SchoolClass, useMatches } from './matches.ts';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** Makes the scan field a search box too, for a person who types more slowly than a scanner. */
export function useTyping() {
  const search = station.usePart(({ search }) => search);
  const field = useRef<HTMLInputElement>(undefined);
  const [inClass, onClass] = useState<SchoolClass>();
  const [cursor, setCursor] = useState<{ search: string; index: number }>();
  const isServing = station.usePart(({ member }) => member !== undefined);
  const matches = useMatches(search, isServing ? undefined : inClass, isServing);
  const firstIndex = search && looksLikeWords(search) ? 0 : -1;
  const index = cursor?.search === search ? cursor.index : firstIndex;
  const highlighted = matches?.[index];
  const searchSoon = useDebouncedCallback((search: string) => change({ search }), TYPING_PAUSE_MS);

  function reset() {
    searchSoon.cancel();
    setCursor(undefined);
    if (field.current) field.current.value = '';
  }

  function onPick(match: Match) {
    reset();
    inTurn(match.pick);
  }

  function onScan(text: string) {
    // Text that the list has not caught up with is a scan, whatever is highlighted.
    if (highlighted && (text === search || text === '')) return onPick(highlighted);
    reset();
    if (text) scan(codeInScan(text));
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const step = STEPS[event.key];
    if (step && matches) {
      event.preventDefault();
      setCursor({ search, index: Math.max(0, Math.min(matches.length - 1, index + step)) });
    } else if (event.key === 'Escape') {
      event.stopPropagation();
      if (search || event.currentTarget.value) change({ search: '' });
      else finishTurn();
      reset();
    }
  }

  function onInput({ currentTarget }: InputEvent<HTMLInputElement>) {
    field.current = currentTarget;
    searchSoon(currentTarget.value.trim());
  }

  const isListed = Boolean(matches?.length);
  const aria = {
    role: 'combobox',
    'aria-expanded': isListed,
    'aria-controls': isListed ? MATCH_LIST_ID : undefined,
    'aria-activedescendant': highlighted?.id,
  };
  return {
    input: { ...aria, onScan, onKeyDown, onInput },
    finder: { matches, highlighted, onPick, isServing, inClass, onClass },
  };
}
