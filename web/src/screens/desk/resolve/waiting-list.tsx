import { IconChecks } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import { withQuery } from '../../../api/calls.ts';
import { type ListCall, useRead } from '../../../api/reads.ts';
import { Empty } from '../../../ui/empty.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { useKeptRows } from '../kept-rows.ts';
import classes from '../screen/desk.module.css';
import { POLLING } from './polling.ts';

/** More follow as these are settled. */
const ROWS_AT_ONCE = 50;

interface Props<Item> {
  list: ListCall<Item>;
  empty: { title: string; hint: string };
  children: (item: Item, isGone: boolean) => ReactNode;
}

/** Scans that wait for staff, oldest first. One that is settled keeps its place. */
export function WaitingList<Item extends { id: number }>({ list, empty, children }: Props<Item>) {
  const read = useRead(withQuery(list, { limit: ROWS_AT_ONCE }), POLLING);
  const rows = useKeptRows(read.data?.items ?? [], ({ id }) => id);
  if (rows.length === 0)
    return <Loaded read={read}>{() => <Empty icon={IconChecks} {...empty} />}</Loaded>;
  return (
    <ul className={classes.rows}>
      {rows.map(({ key, item, isGone }) => (
        <Fragment key={key}>{children(item, isGone)}</Fragment>
      ))}
    </ul>
  );
}
