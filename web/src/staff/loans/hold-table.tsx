import type { Hold } from '../../../../src/circulation/holds/hold.ts';
import { useFormat } from '../../language/format.ts';
import { titleOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { Tag } from '../../parts/tag.tsx';
import { STAFF } from '../words.ts';
import { useBookColumn, useMemberColumn } from './columns.tsx';
import type { ListProps } from './loan-table.tsx';
import { HOLDS } from './words.ts';

function Stage({ hold: { position, status, expiresOn } }: { hold: Hold }) {
  const t = useWords(HOLDS);
  const { day } = useFormat();
  if (status === 'ready' && expiresOn) return <Tag tone="info">{t.until(day(expiresOn))}</Tag>;
  return <Tag>{position ? t.inLine(position) : t.statuses[status]}</Tag>;
}

export function HoldTable(list: ListProps) {
  const t = useWords(HOLDS);
  const names = useWords(STAFF);
  const { dayOf } = useFormat();
  const cancel = (hold: Hold) =>
    !hold.endedAt && (
      <Action
        size="xs"
        variant="default"
        request={['DELETE', `/holds/${hold.id}`]}
        confirm={{ title: titleOf(hold), text: t.cancelText(hold.memberName) }}
      >
        {t.cancel}
      </Action>
    );
  return (
    <PagedTable<Hold>
      {...list}
      path="/holds"
      columns={[
        ...useBookColumn(list.query),
        ...useMemberColumn(list.query),
        { heading: t.placed, cell: ({ placedAt }) => dayOf(placedAt) },
        { heading: names.status, cell: (hold) => <Stage hold={hold} /> },
        { heading: names.actions, kind: 'actions', cell: cancel },
      ]}
    />
  );
}
