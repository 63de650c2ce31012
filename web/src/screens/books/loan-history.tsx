import { Group } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { Loan } from '../../../../shared/api/loans.ts';
import { get } from '../../api/calls.ts';
import { useMemberColumn } from '../../components/loans/columns.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t, texts } from '../../i18n/messages.ts';
import { Empty } from '../../ui/empty.tsx';
import { TablePanel } from '../../ui/table-panel.tsx';
import { Tag } from '../../ui/tag.tsx';

function Ending({ loan: { returnedAt, endedAs, daysOverdue } }: { loan: Loan }) {
  const { dayOf } = useFormat();
  return (
    <Group gap={6}>
      {returnedAt ? dayOf(returnedAt) : <Tag tone="warn">{t('book-details:stillOut')}</Tag>}
      {endedAs && (
        <Tag>
          {endedAs === 'taken-over'
            ? t('book-details:takenOver')
            : t(`book-details:states.${endedAs}`)}
        </Tag>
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
        { heading: t('book-details:ended'), cell: (loan) => <Ending loan={loan} /> },
        { heading: t('book-details:renewals'), kind: 'number', cell: ({ renewals }) => renewals },
      ]}
    />
  );
}
