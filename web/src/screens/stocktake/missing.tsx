import { Title } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { Stocktake } from '../../../../shared/api/stocktakes.ts';
import { get, withQuery } from '../../api/calls.ts';
import { dataOf } from '../../api/client.ts';
import { MarkCopies } from '../../components/books/copy-table.tsx';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Empty } from '../../ui/empty.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';
import { Paged } from '../../ui/paged.tsx';
import { usePrintout } from '../../ui/printout.tsx';
import { SelectionBar, useSelection } from '../../ui/selection.tsx';
import { DataTable } from '../../ui/table.tsx';
import { bookColumns, type Discrepancy } from './columns.tsx';
import { useNaming } from './stocktake.ts';

/** As many as the server marks at once. Those that are marked leave the list, and the next move up. */
const MAX_SELECTED = 1000;

const placeOf = ({ location, callNumber }: Discrepancy) => `${location ?? ''} ${callNumber ?? ''}`;

export function Missing({ stocktake }: { stocktake: Stocktake }) {
  const { nameOf } = useNaming();
  const columns = bookColumns();
  const selection = useSelection();
  const list = get(`/stocktakes/${stocktake.id}/missing`);
  // In the order of the shelves, to walk along them with.
  const { button, printout, className } = usePrintout(list, (items) => (
    <>
      <Title order={2}>{dotted(nameOf(stocktake), t('stocktake:lists.missing'))}</Title>
      <DataTable
        label={t('stocktake:lists.missing')}
        items={items.toSorted((a, b) => placeOf(a).localeCompare(placeOf(b)))}
        columns={columns}
      />
    </>
  ));
  const all = async () => (await dataOf(withQuery(list, { limit: MAX_SELECTED }))).items;

  return (
    <>
      <div className={className}>
        <Panel
          title={t('stocktake:lists.missing')}
          hint={t('stocktake:hints.missing')}
          actions={button}
        >
          <Paged
            list={list}
            empty={<Empty icon={IconCircleCheck} title={t('stocktake:allWell.missing')} />}
          >
            {(items) => (
              <>
                {!stocktake.finishedAt && <Notice tone="warn">{t('stocktake:notFinished')}</Notice>}
                <DataTable
                  label={t('stocktake:lists.missing')}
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
