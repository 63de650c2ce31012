import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Summary } from '../../../../shared/api/reports.ts';
import { get } from '../../api/calls.ts';
import { type ListCall, type Shape, useRead } from '../../api/reads.ts';
import { may, useSession } from '../../api/session.ts';
import { MemberLink } from '../../components/members/member-link.tsx';
import { BackupState } from '../../components/settings/backup-state.tsx';
import { MailState, useMailStatus } from '../../components/settings/mail-state.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { classOf, dotted, titleOf } from '../../i18n/names.ts';
import { TextLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page, Panel } from '../../ui/page.tsx';
import classes from './charts.module.css';
import { LoansChart, Ranking } from './charts.tsx';
import type { ReportName } from './rows.ts';

const RANKED = 6;
const STOCK = ['books', 'titles', 'members'] as const;

const TILES = [
  ['loansToday', '/loans?view=all', 'good'],
  ['onLoan', '/loans', 'plain'],
  ['dueToday', '/loans', 'warn'],
  ['overdue', '/loans?view=overdue', 'bad'],
  ['holdsWaiting', '/holds?view=waiting', 'plain'],
  ['holdsReady', '/holds?view=ready', 'info'],
] as const;

function Today({ summary }: { summary: Shape<typeof Summary> }) {
  const { number } = useFormat();
  const spans = summary.loansByDay.map(({ day, loans }) => ({ start: day, loans }));
  const total = t('statistics:total', { count: spans.reduce((sum, { loans }) => sum + loans, 0) });
  return (
    <>
      <SimpleGrid cols={{ base: 2, xs: 3, lg: 6 }} spacing="xs">
        {TILES.map(([name, to, tone]) => (
          <Link
            key={name}
            href={to}
            className={classes.tile}
            data-tone={summary[name] ? tone : 'plain'}
          >
            <strong>{number(summary[name])}</strong> {t(`statistics:${name}`)}
          </Link>
        ))}
      </SimpleGrid>
      <Panel title={t('statistics:lastDays')} actions={<Text c="dimmed">{total}</Text>}>
        <LoansChart label={dotted(t('statistics:lastDays'), total)} spans={spans} />
      </Panel>
    </>
  );
}

interface LeadersProps<Row> {
  name: ReportName;
  list: ListCall<Row>;
  nameOf: (row: Row) => ReactNode;
}

function Leaders<Row extends { loans: number }>({ name, list, nameOf }: LeadersProps<Row>) {
  const read = useRead(list);
  const ranked = (items: Row[]) =>
    items
      .map((row, key) => ({ key, name: nameOf(row), loans: row.loans }))
      .filter(({ loans }) => loans > 0)
      .sort((a, b) => b.loans - a.loans)
      .slice(0, RANKED);
  return (
    <Panel
      title={t(`statistics:views.${name}`)}
      hint={t('statistics:thisYear')}
      actions={<TextLink to={`/reports?view=${name}`}>{t('statistics:all')}</TextLink>}
    >
      <Loaded read={read}>{({ items }) => <Ranking rows={ranked(items)} />}</Loaded>
    </Panel>
  );
}

function LastBackup() {
  const { data } = useRead(get('/backups'));
  const link = (
    <TextLink to="/settings/backups" c="inherit" underline="always">
      {t('admin:backups')}
    </TextLink>
  );
  return data && <BackupState backups={data} action={link} />;
}

function PausedMail() {
  const status = useMailStatus();
  return status?.paused && <MailState status={status} />;
}

export default function DashboardPage() {
  const read = useRead(get('/reports/summary'));
  const { data } = read;
  return (
    <Page
      title={t('statistics:dashboard')}
      hint={
        data && dotted(...STOCK.map((name) => t(`statistics:stock.${name}`, { count: data[name] })))
      }
    >
      {may(useSession(), 'admin') && <LastBackup />}
      <PausedMail />
      <Loaded read={read}>{(summary) => <Today summary={summary} />}</Loaded>
      <SimpleGrid cols={{ md: 3 }}>
        <Leaders
          name="most-borrowed"
          list={get('/reports/most-borrowed', { limit: RANKED })}
          nameOf={(row) => <TextLink to={`/titles/${row.titleId}`}>{titleOf(row)}</TextLink>}
        />
        <Leaders
          name="groups"
          list={get('/reports/groups', { limit: 1000 })}
          nameOf={(row) => classOf(row) || t('staff:noClass')}
        />
        <Leaders
          name="members"
          list={get('/reports/members', { limit: RANKED, sort: 'loans' })}
          nameOf={(row) => <MemberLink id={row.memberId} name={row.name} />}
        />
      </SimpleGrid>
    </Page>
  );
}
