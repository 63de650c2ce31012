import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useRef, useState } from 'react';
import { withQuery } from '../api/calls.ts';
import { type ListCall, useRead } from '../api/reads.ts';
import { t } from '../i18n/messages.ts';
import { Loaded } from './loaded.tsx';

const PAGE_SIZE = 25;

export interface PagedProps<Item> {
  /** A change to it goes back to the first page. */
  list: ListCall<Item>;
  empty: ReactNode;
}

/** One of the server's lists, a page at a time, so that its length does not matter. */
export function Paged<Item>({
  list,
  empty,
  children,
}: PagedProps<Item> & { children: (items: Item[]) => ReactNode }) {
  const top = useRef<HTMLDivElement>(null);
  const key = JSON.stringify([list.path, list.query]);
  const [trail, setTrail] = useState({ key, cursors: (history.state?.[key] ?? []) as string[] });
  if (trail.key !== key) setTrail({ key, cursors: [] });
  const cursors = trail.key === key ? trail.cursors : [];
  const read = useRead(
    withQuery(list, { limit: PAGE_SIZE, ...list.query, cursor: cursors.at(-1) }),
    { keepsPrevious: true },
  );

  function turnTo(cursors: string[]) {
    if (read.isStale) return;
    setTrail({ key, cursors });
    // So that Back, from an item, returns to this page of the list.
    history.replaceState({ ...history.state, [key]: cursors }, '');
    if ((top.current?.getBoundingClientRect().top ?? 0) < 0) top.current?.scrollIntoView();
  }

  return (
    <Loaded read={read}>
      {({ items, next }) => (
        <Stack ref={top} gap="sm" aria-busy={read.isStale}>
          {items.length > 0 ? children(items) : cursors.length === 0 && !next && empty}
          {(next || cursors.length > 0) && (
            <Group justify="center" className="screen-only">
              <Button
                variant="default"
                disabled={cursors.length === 0}
                onClick={() => turnTo(cursors.slice(0, -1))}
              >
                {t('common:previous')}
              </Button>
              <Text size="sm" c="dimmed" aria-live="polite">
                {t('common:page', { number: cursors.length + 1 })}
              </Text>
              <Button
                variant="default"
                disabled={!next}
                onClick={() => turnTo([...cursors, next as string])}
              >
                {t('common:next')}
              </Button>
            </Group>
          )}
        </Stack>
      )}
    </Loaded>
  );
}
