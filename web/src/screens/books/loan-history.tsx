import { Group } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { Loan } from '../../../../shared/api/loans.ts';
import { get } from '../../api/calls.ts';
import { useMemberColumn } from '../../components/loans/columns.tsx';
import { LoanEnding } from '../../components/loans/loan-ending.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t, texts } from '../../i18n/messages.ts';
import { Empty } from '../../ui/empty.tsx';
import { TablePanel } from '../../ui/table-panel.tsx';
import { Tag } from '../../ui/tag.tsx';

function Ending({ loan }: { loan: Loan }) {
  const { returnedAt, daysOverdue } = loan;
  return (
    <Group gap={6}>
      {returnedAt ? (
        <LoanEnding loan={loan} />
      ) : (
        <Tag tone="warn">{t('book-details:stillOut')}</Tag>
      )}
      {daysOverdue > 0 && <Tag tone="bad">{t('book-details:late', { count: daysOverdue })}</Tag>}
    </Group>
  );
}

export function LoanHistory({ bookId }: { bookId: number }) {
  const { day, dayOf } = useFormat();

  return (
    <TablePanel
      title={t('book-details:history')}
      list={get('/loans', { bookId })}
      empty={<Empty icon={IconHistory} {...texts('book-details:neverLent')} />}
      columns={[
        ...useMemberColumn(),
        { heading: t('book-details:lent'), cell: ({ loanedAt }) => dayOf(loanedAt) },
        { heading: t('book-details:due'), cell: ({ dueOn }) => day(dueOn) },
        { heading: t('staff:status'), cell: (loan) => <Ending loan={loan} /> },
        { heading: t('book-details:renewals'), kind: 'number', cell: ({ renewals }) => renewals },
      ]}
    />
  );
}
