import { Group } from '@mantine/core';
import type { Hold } from '../../../../src/circulation/holds/hold.ts';
import type { Loan } from '../../../../src/circulation/loans/loan.ts';
import { readAll } from '../../api/read-all.ts';
import { COMMON } from '../../language/common.ts';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { DueTag } from '../../parts/due-tag.tsx';
import { Overridable } from '../../parts/overridable.tsx';
import type { PagedProps } from '../../parts/paged.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { Tag } from '../../parts/tag.tsx';
import { toast } from '../../parts/toasts.tsx';
import { NotesButton } from '../../reader/notes.tsx';
import { useHoldNews } from '../books/copy-state.tsx';
import { STAFF } from '../words.ts';
import { useBookColumn, useMemberColumn } from './columns.tsx';
import { LOANS } from './words.ts';

export type ListProps = { label: string } & Required<Omit<PagedProps, 'path'>>;

function Stage({ loan }: { loan: Loan }) {
  const t = useWords(LOANS);
  const { dayOf } = useFormat();
  const { returnedAt, endedAs, daysOverdue, renewals } = loan;
  return (
    <Group gap={6}>
      {returnedAt ? t.back(dayOf(returnedAt)) : <DueTag loan={loan} />}
      {returnedAt && daysOverdue > 0 && <Tag tone="warn">{t.late(daysOverdue)}</Tag>}
      {endedAs && <Tag>{t.endings[endedAs]}</Tag>}
      {renewals > 0 && <Tag>{t.renewals(renewals)}</Tag>}
    </Group>
  );
}

function LoanButtons({ loan }: { loan: Loan }) {
  const t = useWords(LOANS);
  const { renewedUntil } = useWords(COMMON);
  const { day } = useFormat();

  const tell = useHoldNews(t.returned);
  return (
    <Group gap={6} justify="end" wrap="nowrap" className="screen-only" w="max-content" ml="auto">
      {loan.memberId && <NotesButton loan={loan} size="xs" variant="subtle" />}
      {!loan.returnedAt && (
        <>
          <Overridable<Loan>
            path={`/loans/${loan.id}/renew`}
            label={t.renew}
            onDone={({ dueOn }) => toast(renewedUntil(day(dueOn)))}
          />
          <Action
            size="xs"
            variant="default"
            request={['POST', `/loans/${loan.id}/return`]}
            onDone={async () => tell({ hold: await holdKeeping(loan) })}
          >
            {t.return}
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
  const t = useWords(LOANS);
  const names = useWords(STAFF);
  const { dayOf } = useFormat();
  return (
    <PagedTable<Loan>
      {...list}
      path="/loans"
      columns={[
        ...useBookColumn(list.query),
        ...useMemberColumn(list.query),
        {
          heading: t.lent,
          cell: ({ loanedAt }) => <span style={{ whiteSpace: 'nowrap' }}>{dayOf(loanedAt)}</span>,
        },
        { heading: names.status, cell: (loan) => <Stage loan={loan} /> },
        { heading: names.actions, kind: 'actions', cell: (loan) => <LoanButtons loan={loan} /> },
      ]}
    />
  );
}
