import { Group, Paper, Text } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import type { MailEntry } from '../../../../src/mail/outbox-routes.ts';
import type { Shape } from '../../api/reads.ts';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { useFilters } from '../../parts/address.ts';
import { choicesOf } from '../../parts/choices.ts';
import { Empty } from '../../parts/empty.tsx';
import { Filter } from '../../parts/filter.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { Tag } from '../../parts/tag.tsx';
import { useMemberColumn } from '../loans/columns.tsx';
import { ChosenMember } from '../members/chosen-member.tsx';
import { STAFF } from '../words.ts';
import { NoticesFrame } from './notices-frame.tsx';
import { NOTICES } from './words.ts';

type Entry = Shape<typeof MailEntry>;

const TONES = { waiting: 'plain', sent: 'good', failed: 'bad' } as const;

export default function OutboxPage() {
  const t = useWords(NOTICES);
  const names = useWords(STAFF);
  const { instant } = useFormat();
  const query = useFilters('status', 'memberId');
  const outcome = ({ status, error }: Entry) => (
    <>
      <Tag tone={TONES[status]}>{t.statuses[status]}</Tag>
      {error && (
        <Text size="xs" c="dimmed" maw={360} lang="en">
          {error}
        </Text>
      )}
    </>
  );
  const retry = ({ id, status }: Entry) =>
    status === 'failed' && (
      <Action size="xs" variant="default" request={['POST', `/mail/${id}/retry`]}>
        {t.retry}
      </Action>
    );
  return (
    <NoticesFrame>
      <Paper>
        <Group gap="xs" mb="xs">
          <Filter
            name="status"
            label={names.status}
            anyLabel={names.anyStatus}
            options={choicesOf(t.statuses)}
          />
          <ChosenMember name="memberId" label={names.member} />
        </Group>
        <PagedTable<Entry>
          label={t.outbox}
          path="/mail"
          query={query}
          empty={<Empty icon={IconMail} title={t.noMail} hint={t.noMailHint} />}
          columns={[
            {
              heading: t.when,
              cell: ({ finishedAt, createdAt }) => instant(finishedAt ?? createdAt),
            },
            { heading: t.kind, cell: ({ kind }) => t.kinds[kind] },
            ...useMemberColumn(),
            { heading: names.status, cell: outcome },
            { heading: t.attempts, kind: 'number', cell: ({ attempts }) => attempts },
            { heading: names.actions, kind: 'actions', cell: retry },
          ]}
        />
      </Paper>
    </NoticesFrame>
  );
}
