import { Group, Paper, Text } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import { useEffect } from 'react';
import type { MailEntry } from '../../../../shared/api/mail.ts';
import { NOTICE_KINDS } from '../../../../shared/mail-kinds.ts';
import { get, post } from '../../api/calls.ts';
import { queries } from '../../api/client.ts';
import type { Shape } from '../../api/reads.ts';
import { useMemberColumn } from '../../components/loans/columns.tsx';
import { ChosenMember } from '../../components/members/chosen-member.tsx';
import { MailState, useMailStatus } from '../../components/settings/mail-state.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t, texts } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { useFilters } from '../../ui/address.ts';
import { choicesOf } from '../../ui/choices.ts';
import { Empty } from '../../ui/empty.tsx';
import { Filter } from '../../ui/filter.tsx';
import { actionsColumn, PagedTable } from '../../ui/table.tsx';
import { Tag } from '../../ui/tag.tsx';
import { NoticesFrame } from './notices-frame.ts';

type Entry = Shape<typeof MailEntry>;

const TONES = { waiting: 'plain', sent: 'good', failed: 'bad' } as const;

/** The list is read again as the queue drains. */
function Queue() {
  const status = useMailStatus();
  useEffect(() => {
    if (status) void queries.invalidateQueries({ queryKey: ['read', '/mail'] });
  }, [status]);
  return status && <MailState status={status} />;
}

export default function OutboxPage() {
  const { instant } = useFormat();
  const query = useFilters('status', 'memberId');
  const outcome = ({ status, error, reason }: Entry) => (
    <>
      <Tag tone={TONES[status]}>{t(`notice-pages:statuses.${status}`)}</Tag>
      {error && (
        <Text size="xs" c="dimmed" maw={360} lang={reason ? undefined : 'en'}>
          {reason ? t(`errors:MAIL_FAILED_${reason}`) : error}
        </Text>
      )}
    </>
  );
  // A link is asked for anew by whoever wants it.
  const retry = ({ id, kind, status }: Entry) =>
    status === 'failed' &&
    NOTICE_KINDS.some((notice) => notice === kind) && (
      <Action size="xs" variant="default" request={post(`/mail/${id}/retry`)}>
        {t('notice-pages:retry')}
      </Action>
    );
  return (
    <NoticesFrame>
      <Queue />
      <Paper>
        <Group gap="xs" mb="xs">
          <Filter
            name="status"
            label={t('staff:status')}
            anyLabel={t('staff:anyStatus')}
            options={choicesOf(texts('notice-pages:statuses'))}
          />
          <ChosenMember name="memberId" label={t('staff:member')} />
        </Group>
        <PagedTable
          label={t('notice-pages:outbox')}
          list={get('/mail', query)}
          empty={<Empty icon={IconMail} {...texts('notice-pages:noMail')} />}
          columns={[
            {
              heading: t('notice-pages:when'),
              cell: ({ finishedAt, createdAt }) => instant(finishedAt ?? createdAt),
            },
            {
              heading: t('notice-pages:kind'),
              cell: ({ kind }) => t(`notice-pages:kinds.${kind}`),
            },
            ...useMemberColumn(),
            { heading: t('staff:status'), cell: outcome },
            {
              heading: t('notice-pages:attempts'),
              kind: 'number',
              cell: ({ attempts }) => attempts,
            },
            actionsColumn(retry),
          ]}
        />
      </Paper>
    </NoticesFrame>
  );
}
