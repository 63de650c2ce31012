import { Button, Checkbox, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { t } from '../i18n/messages.ts';
import classes from './selection.module.css';
import type { Column } from './table.tsx';
import { toastFailure } from './toasts.tsx';

/** Rows ticked in a table, by id. They stay ticked from one of its pages to the next. */
export function useSelection() {
  const [ids, setIds] = useState<number[]>([]);
  const toggle = (id: number) =>
    setIds(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);

  const column = <Item extends { id: number }>(nameOf: (item: Item) => string): Column<Item> => ({
    heading: t('common:selection.select'),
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
  const selectAll = useMutation({
    mutationFn: all,
    onSuccess: (items) => setIds(items.map(({ id }) => id)),
    onError: toastFailure,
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
          {t('common:selection.all')}
        </Button>
      )}
      {ids.length > 0 && (
        <>
          <Button size="xs" variant="default" onClick={() => setIds([])}>
            {t('common:selection.none')}
          </Button>
          <Text size="sm" fw={600} mr="auto" role="status">
            {t('common:selection.selected', { count: ids.length })}
          </Text>
          {children}
        </>
      )}
    </Group>
  );
}
