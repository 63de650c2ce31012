import { Button, Checkbox, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { defineWords, useWords } from '../language/words.ts';
import classes from './selection.module.css';
import type { Column } from './table.tsx';
import { useFailureToast } from './toasts.tsx';

const WORDS = defineWords(
  {
    select: 'Select',
    all: 'Select all',
    none: 'Clear',
    selected: (count: number) => `${count.toLocaleString('en')} selected`,
  },
  {
    select: '선택',
    all: '모두 선택',
    none: '선택 해제',
    selected: (count) => `${count.toLocaleString('ko')}건 선택됨`,
  },
);

/** Rows ticked in a table, by id. They stay ticked from one of its pages to the next. */
export function useSelection() {
  const t = useWords(WORDS);
  const [ids, setIds] = useState<number[]>([]);
  const toggle = (id: number) =>
    setIds(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);

  const column = <Item extends { id: number }>(nameOf: (item: Item) => string): Column<Item> => ({
    heading: t.select,
    kind: 'mark',
    cell: (item) => (
      <Checkbox
        aria-label={nameOf(item)}
        checked={ids.includes(item.id)}
        onChange={() => toggle(item.id)}
      />
    ),
  });

  return { ids, setIds, column };
}

export type Selection = ReturnType<typeof useSelection>;

interface Props {
  selection: Selection;
  /** Fetches what "Select all" selects. Without it there is no such button. */
  all?: () => Promise<{ id: number }[]>;
  /** What can be done with the selection, shown once there is one. */
  children?: ReactNode;
}

export function SelectionBar({ selection: { ids, setIds }, all, children }: Props) {
  const t = useWords(WORDS);
  const selectAll = useMutation({
    mutationFn: all,
    onSuccess: (items) => setIds(items.map(({ id }) => id)),
    onError: useFailureToast(),
  });
  if (!all && ids.length === 0) return null;
  return (
    <Group
      gap="xs"
      className={`screen-only ${classes.bar}`}
      data-active={ids.length > 0 || undefined}
    >
      {all && (
        <Button
          size="xs"
          variant="default"
          loading={selectAll.isPending}
          onClick={() => selectAll.mutate()}
        >
          {t.all}
        </Button>
      )}
      {ids.length > 0 && (
        <>
          <Button size="xs" variant="default" onClick={() => setIds([])}>
            {t.none}
          </Button>
          <Text size="sm" fw={600} mr="auto" role="status">
            {t.selected(ids.length)}
          </Text>
          {children}
        </>
      )}
    </Group>
  );
}
