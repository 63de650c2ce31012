import { Paper } from '@mantine/core';
import { IconBookmark, IconChecks } from '@tabler/icons-react';
import type { Pull } from '../../../../src/circulation/holds/pull-list.ts';
import type { Shape } from '../../api/reads.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { Empty } from '../../parts/empty.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { type Column, DataTable, PagedTable } from '../../parts/table.tsx';
import { TabbedPage, useViews } from '../../parts/tabs.tsx';
import { TitleLine } from '../books/title-line.tsx';
import { usePrintout } from '../printout.tsx';
import { STAFF } from '../words.ts';
import { useMemberColumn } from './columns.tsx';
import { HoldTable } from './hold-table.tsx';
import { HOLDS, LOANS } from './words.ts';

type Wanted = Shape<typeof Pull>;

const PULL_LIST = '/holds/pull-list';

function usePullColumns(): Column<Wanted>[] {
  const t = useWords(HOLDS);
  const names = useWords(STAFF);
  return [
    { heading: names.book, cell: (hold) => <TitleLine book={hold} titleId={hold.titleId} /> },
    { heading: t.where, cell: ({ location, callNumber }) => dotted(location, callNumber) },
    { heading: names.barcode, cell: ({ barcode }) => barcode },
    ...useMemberColumn(),
  ];
}

export default function HoldsPage() {
  const t = useWords(HOLDS);
  const { actions } = useWords(STAFF);
  const { slips } = useWords(LOANS);
  const { view, ...tabs } = useViews('/holds', t.views);
  const columns = usePullColumns();
  const { button, printout, className } = usePrintout<Wanted>({
    path: PULL_LIST,
    children: (items) => <DataTable label={t.views.pull} columns={columns} items={items} />,
  });
  const pulled = ({ id, bookId }: Wanted) => (
    <Action
      size="xs"
      variant="light"
      request={['POST', `/holds/${id}/ready`, { bookId }]}
      done={t.ready}
    >
      {t.pulled}
    </Action>
  );
  const toSlips = (
    <ButtonLink variant="default" to="/notices?kind=hold-ready">
      {slips}
    </ButtonLink>
  );
  return (
    <TabbedPage title={t.holds} actions={view === 'pull' ? button : toSlips} {...tabs}>
      <Paper className={className}>
        {view === 'pull' ? (
          <PagedTable<Wanted>
            label={t.views.pull}
            path={PULL_LIST}
            columns={[...columns, { heading: actions, kind: 'actions', cell: pulled }]}
            empty={<Empty icon={IconChecks} title={t.noPulls} hint={t.noPullsHint} />}
          />
        ) : (
          <HoldTable
            label={t.views[view]}
            query={{ status: view }}
            empty={<Empty icon={IconBookmark} title={t.none} hint={t.noneHint} />}
          />
        )}
      </Paper>
      {printout}
    </TabbedPage>
  );
}
