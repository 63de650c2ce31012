import { Title } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { Stocktake } from '../../../../src/circulation/stocktake/stocktake.ts';
import { api } from '../../api/client.ts';
import type { ListPage } from '../../api/reads.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Empty } from '../../parts/empty.tsx';
import { Notice } from '../../parts/notice.tsx';
import { Panel } from '../../parts/page.tsx';
import { Paged } from '../../parts/paged.tsx';
import { SelectionBar, useSelection } from '../../parts/selection.tsx';
import { DataTable } from '../../parts/table.tsx';
import { MarkCopies } from '../books/copy-table.tsx';
import { usePrintout } from '../printout.tsx';
import { type Discrepancy, useBookColumns } from './columns.tsx';
import { useNaming } from './stocktake.ts';
import { WORDS } from './words.ts';

/** As many as the server marks at once. Those that are marked leave the list, and the next move up. */
const MAX_SELECTED = 1000;

const placeOf = ({ location, callNumber }: Discrepancy) => `${location ?? ''} ${callNumber ?? ''}`;

export function Missing({ stocktake }: { stocktake: Stocktake }) {
  const t = useWords(WORDS);
  const { nameOf } = useNaming();
  const columns = useBookColumns();
  const selection = useSelection();
  const path = `/stocktakes/${stocktake.id}/missing`;
  // In the order of the shelves, to walk along them with.
  const { button, printout, className } = usePrintout<Discrepancy>({
    path,
    children: (items) => (
      <>
        <Title order={2}>{dotted(nameOf(stocktake), t.lists.missing)}</Title>
        <DataTable
          label={t.lists.missing}
          items={items.toSorted((a, b) => placeOf(a).localeCompare(placeOf(b)))}
          columns={columns}
        />
      </>
    ),
  });
  const all = async () =>
    (await api.get<ListPage<Discrepancy>>(path, { query: { limit: MAX_SELECTED } })).data.items;

  return (
    <>
      <div className={className}>
        <Panel title={t.lists.missing} hint={t.hints.missing} actions={button}>
          <Paged<Discrepancy>
            path={path}
            empty={<Empty icon={IconCircleCheck} title={t.allWell.missing} />}
          >
            {(items) => (
              <>
                {!stocktake.finishedAt && <Notice tone="warn">{t.notFinished}</Notice>}
                <DataTable
                  label={t.lists.missing}
                  items={items}
                  columns={[selection.column<Discrepancy>(({ barcode }) => barcode), ...columns]}
                />
                <SelectionBar selection={selection} all={all}>
                  <MarkCopies selection={selection} />
                </SelectionBar>
              </>
            )}
          </Paged>
        </Panel>
      </div>
      {printout}
    </>
  );
}
