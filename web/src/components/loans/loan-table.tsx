import { Group } from '@mantine/core';
import type { Hold } from '../../../../shared/api/holds.ts';
import type { Loan } from '../../../../shared/api/loans.ts';
import { readAll } from '../../api/read-all.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import type { PagedProps } from '../../ui/paged.tsx';
import { PagedTable } from '../../ui/table.tsx';
import { Tag } from '../../ui/tag.tsx';
import { toast } from '../../ui/toasts.tsx';
import { useHoldNews } from '../books/copy-state.tsx';
import { useBookColumn, useMemberColumn } from './columns.tsx';
import { DueTag } from './due-tag.tsx';
import { NotesButton } from './notes.tsx';
import { Overridable } from './overridable.tsx';

export type ListProps = { label: string } & Required<Omit<PagedProps, 'path'>>;

function Stage({ loan }: { loan: Loan }) {
  const { dayOf } = useFormat();
  const { returnedAt, endedAs, daysOverdue, renewals } = loan;
  return (
    <Group gap={6}>
      {returnedAt ? t('loans:back', { day: dayOf(returnedAt) }) : <DueTag loan={loan} />}
      {returnedAt && daysOverdue > 0 && (
        <Tag tone="warn">{t('loans:late', { count: daysOverdue })}</Tag>
      )}
      {endedAs && <Tag>{t(`loans:endings.${endedAs}`)}</Tag>}
      {renewals > 0 && <Tag>{t('loans:renewals', { count: renewals })}</Tag>}
    </Group>
  );
}

function LoanButtons({ loan }: { loan: Loan }) {
  const { day } = useFormat();

  const tell = useHoldNews(t('loans:returned'));
  return (
    <Group gap={6} justify="end" wrap="nowrap" className="screen-only" w="max-content" ml="auto">
      {loan.memberId && <NotesButton loan={loan} size="xs" variant="subtle" />}
      {!loan.returnedAt && (
        <>
          <Overridable<Loan>
            path={`/loans/${loan.id}/renew`}
            label={t('loans:renew')}
            onDone={({ dueOn }) => toast(t('common:renewedUntil', { day: day(dueOn) }))}
          />
          <Action
            size="xs"
            variant="default"
            request={['POST', `/loans/${loan.id}/return`]}
            onDone={async () => tell({ hold: await holdKeeping(loan) })}
          >
            {t('loans:return')}
          </Action>
        </>
      )}
    </Group>
  );
}

/** The hold for which a copy that has just come back was set aside. */
async function holdKeeping({ titleId, bookId }: Loan) {
  const ready = await readAll<Hold>('/holds', { titleId, status: 'ready' });
  return ready.find((hold) => hold.bookId === bookId) ?? null;
}

export function LoanTable(list: ListProps) {
  const { dayOf } = useFormat();
  return (
    <PagedTable<Loan>
      {...list}
      path="/loans"
      columns={[
        ...useBookColumn(list.query),
        ...useMemberColumn(list.query),
        {
          heading: t('loans:lent'),
          cell: ({ loanedAt }) => <span style={{ whiteSpace: 'nowrap' }}>{dayOf(loanedAt)}</span>,
        },
        { heading: t('staff:status'), cell: (loan) => <Stage loan={loan} /> },
        {
          heading: t('staff:actions'),
          kind: 'actions',
          cell: (loan) => <LoanButtons loan={loan} />,
        },
      ]}
    />
  );
}
