import { Group } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { Loan } from '../../../../src/circulation/loans/loan.ts';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { Empty } from '../../parts/empty.tsx';
import { Panel } from '../../parts/page.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { Tag } from '../../parts/tag.tsx';
import { useMemberColumn } from '../loans/columns.tsx';
import { DETAILS } from './words/details.ts';

function Ending({ loan: { returnedAt, endedAs, daysOverdue } }: { loan: Loan }) {
  const t = useWords(DETAILS);
  const { dayOf } = useFormat();
  return (
    <Group gap={6}>
      {returnedAt ? dayOf(returnedAt) : <Tag tone="warn">{t.stillOut}</Tag>}
      {endedAs && <Tag>{endedAs === 'taken-over' ? t.takenOver : t.states[endedAs]}</Tag>}
      {daysOverdue > 0 && <Tag tone="bad">{t.late(daysOverdue)}</Tag>}
    </Group>
  );
}

export function LoanHistory({ bookId }: { bookId: number }) {
  const t = useWords(DETAILS);
  const { day, dayOf } = useFormat();

  return (
    <Panel title={t.history}>
      <PagedTable<Loan>
        label={t.history}
        path="/loans"
        query={{ bookId }}
        empty={<Empty icon={IconHistory} title={t.neverLent} hint={t.neverLentHint} />}
        columns={[
          ...useMemberColumn(),
          { heading: t.lent, cell: ({ loanedAt }) => dayOf(loanedAt) },
          { heading: t.due, cell: ({ dueOn }) => day(dueOn) },
          { heading: t.ended, cell: (loan) => <Ending loan={loan} /> },
          { heading: t.renewals, kind: 'number', cell: ({ renewals }) => renewals },
        ]}
      />
    </Panel>
  );
}
