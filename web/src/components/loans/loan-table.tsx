import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Loan } from '../../../../shared/api/loans.ts';
import { get, post } from '../../api/calls.ts';
import { readAll } from '../../api/reads.ts';
import type { QueryFor } from '../../api/route-types.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { PagedTable } from '../../ui/table.tsx';
import { Tag } from '../../ui/tag.tsx';
import { toast } from '../../ui/toasts.tsx';
import { useHoldNews } from '../books/copy-state.tsx';
import { useBookColumn, useMemberColumn } from './columns.tsx';
import { DueTag } from './due-tag.tsx';
import { LoanEnding } from './loan-ending.tsx';
import { NotesButton } from './notes.tsx';
import { Overridable } from './overridable.tsx';

export interface ListProps<Path> {
  label: string;
  query: QueryFor<'GET', Path>;
  empty: ReactNode;
}

function Stage({ loan }: { loan: Loan }) {
  const { returnedAt, daysOverdue, renewals } = loan;
  return (
    <Group gap={6}>
      {returnedAt ? <LoanEnding loan={loan} /> : <DueTag loan={loan} />}
      {returnedAt && daysOverdue > 0 && (
        <Tag tone="warn">{t('loans:late', { count: daysOverdue })}</Tag>
      )}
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
          <Overridable
            request={(override) => post(`/loans/${loan.id}/renew`, { override })}
            label={t('loans:renew')}
            onDone={({ dueOn }) => toast(t('common:renewedUntil', { day: day(dueOn) }))}
          />
          <Action
            size="xs"
            variant="default"
            request={post(`/loans/${loan.id}/return`)}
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
  const ready = await readAll(get('/holds', { titleId, status: 'ready' }));
  return ready.find((hold) => hold.bookId === bookId) ?? null;
}

export function LoanTable({ query, ...table }: ListProps<'/loans'>) {
  const { dayOf } = useFormat();
  return (
    <PagedTable
      {...table}
      list={get('/loans', query)}
      columns={[
        ...useBookColumn(query),
        ...useMemberColumn(query),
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
