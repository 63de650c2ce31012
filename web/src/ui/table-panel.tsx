import type { ComponentProps } from 'react';
import { Panel } from './page.tsx';
import type { PagedProps } from './paged.tsx';
import { type Column, PagedTable } from './table.tsx';

type Props<Item> = Omit<ComponentProps<typeof Panel>, 'children'> &
  PagedProps<Item> & { columns: Column<Item>[] };

/** A panel that holds one list, and names it. */
export function TablePanel<Item>({ title, hint, actions, ...table }: Props<Item>) {
  return (
    <Panel title={title} hint={hint} actions={actions}>
      <PagedTable label={title} {...table} />
    </Panel>
  );
}
