import { Button, Group, Paper } from '@mantine/core';
import { IconDownload, IconReportAnalytics } from '@tabler/icons-react';
import { t, texts } from '../../i18n/messages.ts';
import { Empty } from '../../ui/empty.tsx';
import { Paged, type PagedProps } from '../../ui/paged.tsx';
import { DataTable } from '../../ui/table.tsx';
import { TabbedPage, useViews } from '../../ui/tabs.tsx';
import { LoansChart } from './charts.tsx';
import { useReportColumns } from './columns.tsx';
import { useControls } from './controls.tsx';
import type { Rows } from './rows.ts';

/** A year of days, which a chart should show at once. */
const SPANS_CHARTED = 366;

function Result<Name extends keyof Rows>({
  name,
  query,
}: {
  name: Name;
  query: PagedProps['query'];
}) {
  const columns = useReportColumns()[name];
  const isCharted = name === 'loans';
  return (
    <Paged<Rows[Name]>
      path={`/reports/${name}`}
      query={{ ...query, ...(isCharted && { limit: SPANS_CHARTED }) }}
      empty={
        <Empty
          icon={IconReportAnalytics}
          title={t('statistics:nothing')}
          hint={t('statistics:nothingHint')}
        />
      }
    >
      {(items) => (
        <>
          {isCharted && (
            <LoansChart label={t('statistics:views.loans')} spans={items as Rows['loans'][]} />
          )}
          <DataTable
            label={t(`statistics:views.${name as keyof Rows}`)}
            columns={columns}
            items={items}
          />
        </>
      )}
    </Paged>
  );
}

export default function ReportsPage() {
  const { view, ...tabs } = useViews('/reports', texts('statistics:views'));
  const { query, controls } = useControls(view);
  const given = Object.entries(query).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  );
  const href = `/reports/${view}?${new URLSearchParams([...given, ['format', 'csv']])}`;
  const download = (
    <Button
      component="a"
      href={href}
      download
      variant="default"
      leftSection={<IconDownload size={18} aria-hidden />}
    >
      {t('statistics:download')}
    </Button>
  );
  return (
    <TabbedPage title={t('statistics:reports')} actions={download} {...tabs}>
      <Paper key={view}>
        <Group gap="xs" mb="sm">
          {controls}
        </Group>
        <Result name={view} query={query} />
      </Paper>
    </TabbedPage>
  );
}
