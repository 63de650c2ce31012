import { Table, VisuallyHidden } from '@mantine/core';
import type { Key, ReactNode } from 'react';
import { t } from '../i18n/messages.ts';
import { Paged, type PagedProps } from './paged.tsx';
import classes from './table.module.css';

export interface Column<Item> {
  heading: string;
  cell: (item: Item) => ReactNode;
  /** `number` and `actions` are set to the right. Only screen readers get the last two's heading. */
  kind?: 'number' | 'actions' | 'mark';
}

/** The column of each row's buttons. */
export function actionsColumn<Item>(cell: Column<Item>['cell']): Column<Item> {
  return { heading: t('staff:actions'), kind: 'actions', cell };
}

interface Props<Item> {
  /** Names the table for screen readers. */
  label: string;
  columns: Column<Item>[];
}

const lookOf = (kind: Column<unknown>['kind']) =>
  kind === 'mark' ? { w: 30, pr: 0 } : { ta: kind && ('right' as const) };

/** More columns do not fit a phone, where each row then becomes a block of labelled values. */
const MAX_NARROW_COLUMNS = 3;

export function DataTable<Item>({ label, columns, items }: Props<Item> & { items: Item[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div className={classes.scroller} tabIndex={0}>
      <Table
        aria-label={label}
        className={classes.table}
        data-stacks={columns.length > MAX_NARROW_COLUMNS || undefined}
        verticalSpacing="xs"
        tabularNums
      >
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ heading, kind }) => (
              <Table.Th key={heading} {...lookOf(kind)}>
                {kind && kind !== 'number' ? <VisuallyHidden>{heading}</VisuallyHidden> : heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {items.map((item, index) => (
            <Table.Tr key={(item as { id?: Key }).id ?? index}>
              {columns.map(({ heading, kind, cell }) => (
                <Table.Td key={heading} data-heading={heading} data-kind={kind} {...lookOf(kind)}>
                  {cell(item)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

export function PagedTable<Item>({ label, columns, ...list }: Props<Item> & PagedProps<Item>) {
  return (
    <Paged {...list}>
      {(items) => <DataTable label={label} columns={columns} items={items} />}
    </Paged>
  );
}
